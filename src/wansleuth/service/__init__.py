"""The webhook service: routes, durable turns, access control and alarms."""
