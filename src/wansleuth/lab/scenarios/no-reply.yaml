extends: healthy
description: The traffic reaches the server's LAN and nothing comes back.
question: SSH to the DC times out. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
hosts:
  172.16.100.11: {silent: true}
