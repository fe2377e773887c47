extends: healthy
description: The preferred color misses the SLA, so the traffic moves to one that meets it. Nothing is at fault.
question: Why is our traffic on the internet link? Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
links:
  lossy: {sender: Lisbon_10-1, color: mpls, loss: 4}
sla_classes:
  Critical: {loss: 1, latency: 150}
app_route_policies:
  AAR:
    sites: 10
    vpns: 10
    sequences:
      1: {destination_port: 22, sla: Critical, preferred_color: mpls}
traffic:
  main: {path_changed: true}
