extends: healthy
description: The data centre's edge discards packets from the branch as replays.
question: We see random loss and the carrier says the circuit is clean. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
links:
  reordering: {sender: Lisbon_10-1, color: mpls, replayed: 12, both_ways: false}
