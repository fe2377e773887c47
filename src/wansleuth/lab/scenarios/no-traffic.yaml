extends: healthy
description: Nothing reaches the branch's edge while the trace runs.
traffic:
  main: null
