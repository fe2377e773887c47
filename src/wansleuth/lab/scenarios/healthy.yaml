description: A branch and a data centre over two transports, with nothing wrong.
question: >-
  I can't SSH to the DC server. Trace site 10, VPN 10, from 172.16.10.0/24 to 172.16.100.0/24. Traffic is running.
release: "20.12"
flow_delay: 1

edges:
  Lisbon_10-1:
    site: 10
    site_name: Lisbon
    system_ip: 10.255.0.10
    colors: [mpls, biz-internet]
    lans:
      GigabitEthernet2: {vpn: 10, address: 172.16.10.1/24, description: Office LAN}
  Munich_DC100-1:
    site: 100
    site_name: Munich
    system_ip: 10.255.0.100
    colors: [mpls, biz-internet]
    lans:
      GigabitEthernet2: {vpn: 10, address: 172.16.100.1/24, description: Server LAN}

traffic:
  main: {vpn: 10, source: 172.16.10.11, destination: 172.16.100.11, port: 22, app: ssh, flows: 3, classified_late: true}
