"""Blanks secrets in text."""
