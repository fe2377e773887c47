"""A trace's life: locate, start, listen, stop, corroborate."""
