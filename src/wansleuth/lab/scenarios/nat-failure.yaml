extends: healthy
description: The branch breaks out to the internet, and its NAT has no ports left.
question: No internet, but the intranet is fine. Trace site 10, VPN 10, from 172.16.10.11 to 203.0.113.80.
edges:
  Lisbon_10-1:
    nat_exhausted: true
    routes:
      - {vpn: 10, prefix: 0.0.0.0/0, via: internet}
traffic:
  main: {destination: 203.0.113.80, port: 443, app: https}
