extends: healthy
description: A centralized data policy drops SSH as it enters the branch's edge.
question: SSH died after this morning's policy push. Trace site 10, VPN 10, from 172.16.10.11 to 172.16.100.11.
data_policies:
  BRANCH_FILTER:
    sites: 10
    vpns: 10
    sequences:
      1: {protocol: udp, destination_port: 53}
      11: {destination: 172.16.100.0/24, destination_port: 22, action: drop}
audit:
  - {minutes_ago: 20, user: alex, message: Policy definition BRANCH_FILTER updated and activated}
