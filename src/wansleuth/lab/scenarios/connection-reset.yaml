extends: healthy
description: Nothing listens on the server's SSH port.
question: SSH says connection refused. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
hosts:
  172.16.100.11: {closed_ports: 22}
