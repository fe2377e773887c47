"""Reading a message without a model: the grammar of commands, and the nearest commands to a free message."""
