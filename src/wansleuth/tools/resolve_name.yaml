- en: ["where is <name>", "(where's | wheres | resolve) <name>"]
  es: ["donde esta <name>"]
  examples: |
    what is the address of NAME?
    what ip is NAME?
    what's the ip of NAME?
    what does NAME point to?
    which site hosts NAME?
    which server runs NAME?
    where do we host NAME?
    find NAME for me
    do you know NAME?
    does NAME exist?
    have you got an address for NAME?
    dns lookup for NAME please
    where would i find NAME?
    which site has ADDRESS?
    whose address is ADDRESS?
    ¿qué ip es NAME?
    ¿cuál es la dirección de NAME?
    ¿en qué sede está NAME?
    ¿a qué resuelve NAME?
    busca NAME
    ADDRESS
    quelle est l'adresse de NAME ?
    où se trouve NAME ?
    welche ip hat NAME?
    wo steht NAME?
    qual é o ip de NAME?
    onde fica NAME?
    che indirizzo ha NAME?
    NAME はどこにありますか？
    who owns ADDRESS?
    what vpn is ADDRESS in
    what site is ADDRESS at?
    ¿dónde está la ip ADDRESS?
    where does ADDRESS live
    where is ADDRESS?
    ¿en qué sitio está la ADDRESS?
    ¿dónde está ADDRESS?
    where does ADDRESS live?
    ¿en qué sede está la ip ADDRESS?
    locate ADDRESS
    which branch has ADDRESS?
    where's ADDRESS?
    ¿dónde se encuentra ADDRESS?
    find ADDRESS
    ¿a qué sitio pertenece la ADDRESS?
    ¿de qué sede es ADDRESS?
    which site is ADDRESS at?
    de qué sucursal es la ip ADDRESS?
    ADDRESS - whose is that?
    where is NAME anyway?
    where is NAME
    where is NAME?
    ¿qué ip tiene NAME?
    ¿dónde está NAME?
    and do you know an address for NAME?
    look up NAME
    and which server is NAME hosted on?
    we go live TIME. what address does NAME sit behind?
    does the name NAME mean anything to you? trying to find its address
    ah, she was reading off an old sticky note. look up NAME instead
    old runbook mentions NAME. any idea what address that is?
    side q, which site is NAME hosted in
    where does NAME live?
    user's shortcut also has NAME in it, what does that resolve to
    whats the ip for NAME
    alguien sabe q ip tiene NAME?
    what does NAME resolve to?
    need the ip behind NAME
    the one for NAME
    dónde está alojado NAME?
    sabes qué dirección tiene NAME?
    where is NAME hosted?
    what box is NAME on?
    which address is NAME on these days?
    ip for NAME?
    nslookup NAME
    can you resolve NAME?
    is NAME a real host?
    never heard of NAME, what is it?
    what's behind NAME?
    which dc is NAME in?
    i need the server address of NAME
    where does NAME run?
    is NAME in dns?
    dime la ip de NAME
    ¿te suena NAME?
    sur quel serveur est NAME ?
    auf welchem server läuft NAME?
    em qual servidor fica NAME?
    dove si trova NAME?
