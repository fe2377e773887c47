- en: ["runbook <query...>"]
  es: ["runbook <query...>"]
  examples: |
    what is bfd?
    what's a tloc?
    what is omp for?
    what does sla stand for?
    define mtu
    how do i configure bgp?
    how do you set up a data policy?
    how does one enable data stream?
    explain what an acl is
    what is a zone-based firewall?
    remind me what nat does
    what causes jitter?
    what can cause mplsfragreq?
    tell me about firewallpolicy drops
    is there a runbook for taildrop?
    what is the meaning of dscp?
    how does app-aware routing work?
    what's the difference between loss and latency?
    a colleague asks what qos is
    what is a tcp reset?
    ¿qué es una acl?
    ¿para qué sirve bfd?
    explícame qué es la latencia
    c'est quoi un tloc ?
    was bedeutet omp?
    o que é jitter?
    che cos'è bfd?
    who do i call for the COLOR circuit in SITE?
    ¿qué es bfd?
    ¿qué quiere decir sla estricto?
    ¿para qué sirve omp?
    what's the difference between a local drop and a wan drop?
    what is app-aware routing?
    can you explain what a strict sla is
    ¿qué es omp?
    what's the difference between a data policy and an acl?
    ¿qué diferencia hay entre sla strict y fallback?
    does nwpi trace PORT?
    what's the difference between a tloc and a color?
    why would a packet be dropped with ipttlexceeded?
    what is nwpi
    what does mplsfragreq mean?
    ¿qué significa el error ipsecinput?
    ¿qué significa taildrop?
    ¿cómo funciona el aar?
    when does aar fall back to the best path?
    what does taildrop mean?
    ¿qué es un color en sd-wan?
    what's a tloc extension?
    ¿qué es un tloc?
    what does fif_dpi_not_classified mean
    how do i fix an mtu problem?
    is there any other way to fix it?
    so is it our problem?
    what does "sla strict" do?
    sdwandatapolicydrop?
    what's a data policy?
    remind me what an implicit deny is
    what does tloc stand for?
    bfd?
    what's an rst, dev is asking
    side q: what does sla mean in sdwan terms
    what's acl stand for
    new starter reading along asks what acl stands for
    TIME brain. bfd is what again
    whats a tloc? (2nd week, be gentle)
    and omp
    una duda, qué significa sla?
    remind me, tloc =?
    whats jitter exactly, have to explain it to a branch mgr
    what does bfd mean in sdwan terms?
    qué es un tloc
    define acl for him
    what's omp?
    tloc?
    what is a color in sd-wan?
    can you explain what jitter is?
    what's meant by implicit deny?
    dumb question, what is a vrf?
    explain sla classes to a beginner
    what does rst mean here?
    i keep seeing bfd, what is it?
    what exactly is packet loss?
    ¿qué quiere decir sla?
    no sé qué es omp
- en: ["what does <query> mean"]
  es: ["que significa <query>"]
- en: ["runbook"]
  es: ["runbook"]
  examples: |
    what does the runbook say?
    is there a procedure for this?
    do we have a runbook for it?
    ¿qué dice el runbook?
