extends: healthy
description: The server does not answer ARP.
question: One server in the DC is unreachable. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
hosts:
  172.16.100.11: {answers_arp: false}
