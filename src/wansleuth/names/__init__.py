"""What people type in place of ids, addresses and timestamps: sites, host names and times."""
