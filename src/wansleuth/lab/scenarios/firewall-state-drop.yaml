extends: healthy
description: The server replies through the data centre's second edge, whose firewall never saw the session start.
question: SSH hangs since we added the second DC router. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
edges:
  Munich_DC100-1:
    firewall: &firewall
      name: DC_FW
      vpns: 10
      sequences:
        1: {source: 172.16.0.0/16}
  Munich_DC100-2:
    site: 100
    site_name: Munich
    system_ip: 10.255.0.101
    firewall: *firewall
    lans:
      GigabitEthernet2: {vpn: 10, address: 172.16.100.2/24}
hosts:
  172.16.100.11: {gateway: Munich_DC100-2}
