"""Retrieval over the shipped runbooks and a team's own."""
