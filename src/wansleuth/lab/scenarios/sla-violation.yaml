extends: healthy
description: No tunnel meets the SLA's latency, and the policy forwards on any of them.
question: The application is sluggish and never fails over. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
links:
  slow: {sender: Lisbon_10-1, latency: 95}
sla_classes:
  Interactive: {loss: 2, latency: 50}
app_route_policies:
  AAR:
    sites: 10
    vpns: 10
    sequences:
      1: {destination_port: 22, sla: Interactive, preferred_color: mpls}
