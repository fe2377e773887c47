extends: reference
description: The reference fault is found, the ACL is corrected, and the user asks for another look.
audit:
  - {minutes_ago: 20, user: alex, edge: Munich_DC100-1, message: Template with ACL_Drop_172_16_10_0 pushed to Munich_DC100-1}
follow_ups:
  - say: check again
    change:
      edges:
        Munich_DC100-1:
          acls:
            ACL_Drop_172_16_10_0:
              sequences:
                1: {action: accept}
