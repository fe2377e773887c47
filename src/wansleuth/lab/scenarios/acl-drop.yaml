extends: healthy
description: An inbound ACL on the data centre's LAN port drops the server's replies, after a sequence that only marks.
question: The server sees my SYN but SSH never connects. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
edges:
  Munich_DC100-1:
    lans:
      GigabitEthernet2: {acl_in: SERVERS_IN}
    acls:
      SERVERS_IN:
        sequences:
          10: {protocol: udp, destination_port: 16384-32767, set_dscp: 46}
          20: {protocol: tcp, source_port: [22, 23], action: drop}
