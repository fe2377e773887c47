extends: healthy
description: The zone firewall on the data centre's edge has a rule that drops SSH.
question: SSH to the DC times out, though the web works. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
edges:
  Munich_DC100-1:
    firewall:
      name: DC_FW
      vpns: 10
      sequences:
        1: {protocol: tcp, destination_port: 443}
        11: {protocol: tcp, destination_port: 22, action: drop}
traffic:
  web: {vpn: 10, source: 172.16.10.11, destination: 172.16.100.11, port: 443, app: https, closing_reset: client}
