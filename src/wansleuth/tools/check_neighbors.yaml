- en:
    - "neighbors <site>"
    - "[list | show | check] [the] (neighbors | neighbours | bgp | ospf | vrrp | control connections) [at | in | of | on] <site>"
  es: ["vecinos <site>", "[muestra] [los | las] (vecinos | conexiones de control) [de | del | en] <site>"]
  examples: |
    is bgp up at SITE?
    any bgp neighbors down?
    are all bgp sessions up?
    have we lost an ospf adjacency anywhere?
    is a routing peer down somewhere in the network?
    ¿hay vecinos bgp caídos?
    ¿se ha caído alguna sesión bgp u ospf en la red?
    are the bgp peers established in SITE?
    did SITE lose its bgp session?
    is ospf full with the core switch at SITE?
    ospf adjacencies at SITE
    which router is vrrp master in SITE?
    who is the active gateway at SITE?
    are the routing neighbours ok at SITE?
    is SITE connected to the controllers?
    why did SITE lose its control connections?
    why can't vmanage reach SITE?
    why is SITE not joining the fabric?
    the new router at SITE won't come up, why?
    SITE never onboarded
    why won't SITE join?
    why does SITE not join?
    why is SITE auth failed?
    is the vbond rejecting SITE?
    dtls status of SITE
    is the ebgp session with the provider up in SITE?
    any bgp neighbor down at SITE?
    bgp summary for SITE
    is the peering with the firewall at SITE established?
    is a bgp peer stuck in active at SITE?
    did the ospf neighbor drop in SITE?
    is ospf stuck in exstart at SITE?
    show ip ospf neighbor on SITE
    are both routers at SITE vrrp master?
    did vrrp fail over at SITE?
    which of the two routers is primary in SITE?
    are the control connections of SITE up?
    does SITE have a session to both vsmarts?
    why is the control plane down at SITE?
    SITE shows unreachable in the manager, what's the reason?
    ztp at SITE is stuck
    the replacement router in SITE does not register
    is it a certificate problem that keeps SITE out?
    routing adjacencies of SITE
    ¿se ha caído alguna sesión bgp en SITE?
    ¿tiene SITE conexiones de control?
    ¿ha conmutado el vrrp en SITE?
    sind die bgp nachbarn in SITE oben?
    ¿está bgp establecido en SITE?
    ¿cómo están los vecinos ospf de SITE?
    ¿quién es el master de vrrp en SITE?
    ¿por qué SITE no conecta con los controladores?
    ¿por qué no se une el router nuevo de SITE?
    le bgp est-il monté à SITE ?
    warum verbindet sich SITE nicht mit den controllern?
    o bgp de SITE está estabelecido?
    perché SITE non si collega ai controller?
