extends: healthy
description: The data centre does not advertise the server's subnet.
question: The new server subnet is unreachable. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
edges:
  Munich_DC100-1:
    lans:
      GigabitEthernet2: {advertised: false}
