"""Brings what earlier releases stored to the present format, so that no other code need know of theirs."""
