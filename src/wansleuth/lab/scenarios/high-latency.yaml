extends: healthy
description: The mpls path takes 240 ms and loses nothing.
question: Typing over SSH lags badly. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
links:
  detour: {sender: Lisbon_10-1, color: mpls, latency: 240}
