extends: reference
description: An ACL blocks a branch. The bot predicts it, proves it, writes the fix and confirms it.
flow_delay: 2
episodes:
  earlier: {edge: Lisbon_10-1, color: mpls, loss: 8, minutes_ago: 200, minutes: 40}
follow_ups:
  - say: what do I type to fix it?
  - {paste: Munich_DC100-1, say: check again}
  - say: anything down?
  - say: history Lisbon last 6 hours
