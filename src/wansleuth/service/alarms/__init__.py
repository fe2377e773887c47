"""From the Manager's alarms to threads in the alert room: one for a lone site, and one for a whole outage."""
