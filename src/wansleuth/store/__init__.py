"""What survives a restart, and what replicas share: events, conversations, trace slots and small values."""
