extends: healthy
description: Two spokes talk through the hub, whose data policy drops file sharing in transit.
question: Lisbon can't open the file share in Porto. VPN 10, from 172.16.10.11 to 172.16.20.11, port 445.
edges:
  Lisbon_10-1: {hub: Munich_DC100-1}
  Porto_20-1:
    site: 20
    site_name: Porto
    system_ip: 10.255.0.20
    hub: Munich_DC100-1
    lans:
      GigabitEthernet2: {vpn: 10, address: 172.16.20.1/24}
data_policies:
  HUB_TRANSIT:
    sites: 100
    vpns: 10
    direction: tunnel
    sequences:
      21: {protocol: tcp, destination_port: 445, action: drop}
traffic:
  main: {destination: 172.16.20.11, port: 445, app: cifs}
