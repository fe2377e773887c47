- en: ["list sites", "[list | show] [the] sites"]
  es: ["lista los sitios", "[lista | muestra] (sitios | sedes | los sitios | las sedes)"]
  examples: |
    which sites do we have
    lista de sitios
    which sites do you know about
    muéstrame las sedes
    list routers
    list the sites
    what sites are available?
    what routers are there?
    which branches can you see
    show all sites
    give me a list of sites
    ¿qué sitios conoces?
    ¿cuántas sucursales tenemos?
    ¿qué sedes hay?
    what sites do you know about
    what sites do you know about?
    how many sites are there
