extends: healthy
description: Both transports lose 3%, the SLA allows 1%, and the app-route policy is strict.
question: The tunnels are up but SSH is dead. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
links:
  lossy: {sender: Lisbon_10-1, loss: 3}
sla_classes:
  Critical: {loss: 1, latency: 150}
app_route_policies:
  AAR:
    sites: 10
    vpns: 10
    sequences:
      1: {destination_port: 22, sla: Critical, preferred_color: mpls, otherwise: strict}
