"""Generated cases and their scoring."""
