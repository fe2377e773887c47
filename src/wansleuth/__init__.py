"""A Webex bot that finds the cause of Cisco Catalyst SD-WAN faults."""
