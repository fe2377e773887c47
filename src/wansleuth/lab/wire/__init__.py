"""Prints the lab's state in the Manager's wire format."""
