extends: healthy
description: An outbound ACL on the data centre's LAN port drops the branch's subnet. Only packet detail shows the drop.
summary_hides_acl_out: true
acl_detail: bare
edges:
  Munich_DC100-1:
    lans:
      GigabitEthernet2: {acl_out: ACL_Drop_172_16_10_0}
    acls:
      ACL_Drop_172_16_10_0:
        sequences:
          1: {source: 172.16.10.0/24, destination: 172.16.100.0/24, action: drop}
        default: accept
