extends: healthy
description: URL filtering on the branch's edge blocks one site.
question: Just this one web site is blocked. Trace site 10, VPN 10, from 172.16.10.11 to 203.0.113.80.
edges:
  Lisbon_10-1:
    routes:
      - {vpn: 10, prefix: 0.0.0.0/0, via: internet}
    firewall:
      name: BRANCH_FW
      vpns: 10
      sequences:
        1: {source: 172.16.10.0/24}
      inspection: {profile: WEB_FILTER, blocked_domains: files.example.com}
traffic:
  main: {destination: 203.0.113.80, port: 443, app: https, domain: files.example.com}
