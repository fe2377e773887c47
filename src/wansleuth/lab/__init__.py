"""A simulated SD-WAN fabric behind the Manager's API, and a simulated Webex."""
