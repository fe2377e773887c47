"""Reads a chat message, in English or Spanish, into a typed request without a model."""
