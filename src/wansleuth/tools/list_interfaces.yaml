- en: ["interfaces <site> [<name>]", "[list | show] [the] (interfaces | ports) (at | in | of | on) <site> [<name>]", "ports <site>"]
  es: ["interfaces <site> [<name>]", "[muestra] [las | los] (interfaces | puertos) (de | del | en) <site> [<name>]"]
  examples: |
    any interface errors at SITE?
    are there crc errors on SITE?
    is a port down in SITE?
    is the lan port at SITE up?
    show me the ports of the SITE router
    what speed and duplex is the wan port at SITE?
    duplex mismatch at SITE?
    is any interface flapping at SITE?
    are we dropping packets on the interfaces in SITE?
    which subnets does SITE have?
    what's the wan ip address of SITE?
    which vlans are configured at SITE?
    which port is the guest network on at SITE?
    show ip int brief on SITE
    could it be a bad cable at SITE?
    input errors on SITE?
    are all the ports up at SITE?
    interface status for SITE
    interface counters of SITE
    output drops on the wan interface at SITE?
    is anything running half duplex in SITE?
    did the lan link bounce at SITE today?
    has the uplink to the switch in SITE got link?
    which ports are shut down at SITE?
    is there a free port on the SITE router?
    what did the ethernet port at SITE negotiate?
    is the port in SITE at 100 meg or a gig?
    port descriptions at SITE
    what is the lan subnet in SITE?
    which vpn is each interface of SITE in?
    layer one problems at SITE?
    do you see fcs or frame errors in SITE?
    ¿están activas las interfaces de SITE?
    ¿hay descartes en el puerto lan de SITE?
    ¿hay errores crc en SITE?
    ¿hay errores en las interfaces de SITE?
    ¿algún puerto caído en SITE?
    ¿a qué velocidad va el puerto wan de SITE?
    ¿qué subredes tiene SITE?
    y a-t-il des erreurs sur les interfaces de SITE ?
    gibt es fehler auf den ports in SITE?
    tem erro nas interfaces de SITE?
    ci sono errori sulle porte di SITE?
- en: ["sig tunnels [at] <site>", "(sig | sse) [tunnels] [at | in | of] <site>"]
  es: ["tuneles sig [en | de] <site>"]
  given: {name: sig}
  examples: |
    is the sig tunnel at SITE up?
    are the umbrella tunnels up in SITE?
    is zscaler connected at SITE?
    sse tunnel status for SITE
    is SITE connected to the secure internet gateway?
    did the sig tunnels drop at SITE?
    are the sig tunnels working in SITE?
    are both sig tunnels of SITE established?
    is the sig down at SITE?
    any sig tunnel down in SITE?
    state of the sig tunnels for SITE
    check the sse tunnels at SITE
    how is the umbrella connection from SITE?
    has SITE lost its zscaler tunnels?
    is the backup sig tunnel up at SITE?
    is the secure access tunnel from SITE alive?
    is the ipsec tunnel to the cloud proxy up in SITE?
    are the gre tunnels to zscaler ok at SITE?
    is the secure service edge reachable from SITE?
    does SITE still have its tunnel to the cloud firewall?
    is the netskope tunnel in SITE flapping?
    ¿están caídos los túneles sig en SITE?
    ¿cómo está el túnel de zscaler de SITE?
    ¿sigue activo el túnel sse en SITE?
    le tunnel sig de SITE est-il monté ?
    o túnel sig de SITE está ativo?
    ¿está activo el túnel sig de SITE?
    ¿funcionan los túneles de umbrella en SITE?
    ist der zscaler tunnel in SITE oben?
