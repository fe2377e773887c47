extends: healthy
description: The data centre's edge drops the traffic for a cause that is in no table.
question: SSH to the DC times out. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
edges:
  Munich_DC100-1:
    discards:
      - {cause: Ipv4Martian, source: 172.16.10.0/24}
