"""The Webex API: signatures, events, the websocket, mentions, limits, and the only use of the SDK."""
