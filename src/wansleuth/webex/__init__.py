"""The Webex API: signatures, events, mentions, limits, and the only use of the SDK."""
