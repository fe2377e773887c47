extends: healthy
description: The mpls carrier loses 8% from the branch to the data centre.
question: Sessions to the DC keep stalling. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
links:
  lossy: {sender: Lisbon_10-1, receiver: Munich_DC100-1, color: mpls, loss: 8, both_ways: false}
