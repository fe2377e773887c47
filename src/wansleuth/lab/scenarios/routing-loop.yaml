extends: healthy
description: One data centre points the server's addresses at the other, which points them back.
question: I get TTL expired on the way to the server. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
edges:
  Munich_DC100-1:
    routes:
      - {vpn: 10, prefix: 172.16.100.8/29, via: Vienna_DC200-1}
  Vienna_DC200-1:
    site: 200
    site_name: Vienna
    system_ip: 10.255.0.200
    lans:
      GigabitEthernet2: {vpn: 10, address: 172.16.200.1/24}
