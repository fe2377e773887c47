"""One small rule for each kind of fault. A rule reads one traced flow, or all of them, and yields findings."""
