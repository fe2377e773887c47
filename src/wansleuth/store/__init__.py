"""What replicas share: trace slots, the login lock-out, the audit record."""
