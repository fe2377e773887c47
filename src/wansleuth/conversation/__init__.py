"""A conversation: what it remembers, what waits for an answer, and the reply that a turn comes to."""
