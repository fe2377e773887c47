- en:
    - "neighbors <site>"
    - "[list | show | check] [the] (neighbors | neighbours | bgp | ospf | vrrp | control connections) [at | in | of | on] <site>"
  es: ["vecinos <site>", "[muestra] [los | las] (vecinos | conexiones de control) [de | del | en] <site>"]
  examples: |
    is bgp up at SITE?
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
    why is SITE auth failed?
    is the vbond rejecting SITE?
    dtls status of SITE
    ¿está bgp establecido en SITE?
    ¿cómo están los vecinos ospf de SITE?
    ¿quién es el master de vrrp en SITE?
    ¿por qué SITE no conecta con los controladores?
    ¿por qué no se une el router nuevo de SITE?
    le bgp est-il monté à SITE ?
    warum verbindet sich SITE nicht mit den controllern?
    o bgp de SITE está estabelecido?
    perché SITE non si collega ai controller?
