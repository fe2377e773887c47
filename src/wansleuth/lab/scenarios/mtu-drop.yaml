extends: healthy
description: Full-size packets do not fit the tunnel on biz-internet.
question: Login works but uploads hang. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
links:
  narrow: {sender: Lisbon_10-1, color: biz-internet, mtu: 1300, both_ways: false}
traffic:
  main: {size: 1400, color: biz-internet}
