extends: healthy
description: Every tunnel between the branch and the data centre is down, so the route is not installed.
question: Nothing in the DC answers. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
links:
  cut: {sender: Lisbon_10-1, receiver: Munich_DC100-1, up: false}
