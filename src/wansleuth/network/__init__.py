"""Plain types for what an SD-WAN holds and what a trace shows."""
