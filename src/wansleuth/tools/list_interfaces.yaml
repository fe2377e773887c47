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
    ¿está activo el túnel sig de SITE?
    ¿funcionan los túneles de umbrella en SITE?
    ist der zscaler tunnel in SITE oben?
