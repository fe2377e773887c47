"""A diagnosis as Markdown, a card and a picture, in the user's language."""
