- en: ["tunnels at <site> [<color>]", "[show | check] [the] tunnels [at | in | of | for] [<site>] [<color>]"]
  es: ["tuneles en <site> [<color>]", "[muestra] [los] tuneles [en | de | del] [<site>] [<color>]"]
  follows_the_site: true
  examples: |
    list the tunnels of SITE
    show each bfd session at SITE
    which peers does SITE have tunnels to?
    loss and latency for every tunnel of SITE
    lista los túneles de SITE
    check the tunnels on SITE
    cómo están los túneles de SITE
    estado de los túneles de SITE
    cómo están los túneles de SITE?
    tunnel status SITE
    how are the tunnels looking in SITE
    ¿hay túneles caídos en SITE?
    does SITE have its tunnels to the SITE?
    bfd sessions SITE
    tunnels at SITE
    show bfd sessions for SITE
    bfd status for SITE
    túneles del SITE
    bfd status for SITE pls
    túneles de SITE
    ¿cómo están las sesiones bfd de SITE?
