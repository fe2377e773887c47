extends: healthy
description: The branch offers its mpls shaper more than its rate.
question: Copies to the DC crawl every afternoon. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
edges:
  Lisbon_10-1:
    shapers:
      mpls: {rate_mbps: 20, load_mbps: 23}
