extends: healthy
description: A change blocks a branch. The bot tells who is hit, proves it, names the line and its author, and confirms the fix.
question: baseline CHG42
flow_delay: 2
summary_hides_acl_out: true
acl_detail: bare
edges:
  Munich_DC100-1:
    acls:
      ACL_Drop_172_16_10_0:
        sequences:
          1: {source: 172.16.10.0/24, destination: 172.16.100.0/24, action: drop}
        default: accept
  Porto_20-1:
    site: 20
    site_name: Porto
    system_ip: 10.255.0.20
    lans:
      GigabitEthernet2: {vpn: 10, address: 172.16.20.1/24, description: Office LAN}
services:
  jump host: {address: 172.16.100.11, port: 22, protocol: tcp}
  intranet: {address: 172.16.100.80, port: 443, protocol: tcp}
episodes:
  earlier: {edge: Lisbon_10-1, color: mpls, loss: 8, minutes_ago: 200, minutes: 40}
follow_ups:
  - say: compare with baseline CHG42
    change:
      audit: [{message: Configuration pushed to Munich_DC100-1, user: psharma, edge: Munich_DC100-1}]
      edges:
        Munich_DC100-1:
          lans:
            GigabitEthernet2: {acl_out: ACL_Drop_172_16_10_0}
  - say: I can't SSH to the DC server. Trace site 10, VPN 10, from 172.16.10.0/24 to 172.16.100.0/24. Traffic is running.
  - say: fix
  - {paste: Munich_DC100-1, block: 3, say: check again}
  - say: compare with baseline CHG42
