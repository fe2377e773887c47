- en: ["routes at <site> [to <address>] [<vpn>]", "[show] [the] routes [at | in | on | of] [<site>] (to <address> | for <address> | [in] <vpn>)*"]
  es: ["rutas en <site> [hacia <address>] [<vpn>]", "[muestra] [las] rutas [en | de] [<site>] ((hacia | a) <address> | [en] <vpn>)*"]
  follows_the_site: true
  examples: |
    does SITE have a route to ADDRESS?
    show the routing table of SITE
    ¿tiene SITE ruta hacia ADDRESS?
    show omp routes on SITE VPN
    rutas de SITE
    does SITE have a route to ADDRESS in VPN?
    routes on SITE
    what routes does SITE have
    is ADDRESS in SITE's routing table?
    how does SITE route to ADDRESS?
    routes for VPN at SITE
    is SITE learning ADDRESS?
    is there a route from SITE to ADDRESS?
    muéstrame las rutas de SITE en la VPN
    ¿tiene SITE ruta a ADDRESS?
    check routes to ADDRESS on SITE
    does SITE have an omp route for ADDRESS in VPN?
    show me the routing table for SITE, VPN
    enséñame las rutas de SITE en la VPN
