# Wordings that belong to no tool. In these forms, a slot is named after a kind of entity.
- role: amend
  en: ["(what about | how about | and) [on | in] (<port> | <vpn>)*"]
  es: ["y [con | en | por] (<port> | <vpn>)*"]
  needs: call
  examples: |
    and SITE?
    what about SITE?
    and for SITE?
    same for SITE
    the same question for SITE please
    now SITE
    what about from ADDRESS?
    and to ADDRESS?
    and NAME?
    try NAME instead
    and on PORT?
    is PORT any different?
    does PORT work?
    does PORT suffer too? test it
    same thing on PORT
    and TIME?
    sorry, i meant SITE
    sorry, i meant ADDRESS
    no, the server is ADDRESS
    me equivoqué de servidor, es ADDRESS
    no, es el PORT y el servidor ADDRESS
    sorry, it's SITE, not SITE
    wrong site, it should be SITE
    typo, the port is PORT
    my mistake, PORT not PORT
    wrong server, it's ADDRESS
    actually use ADDRESS
    correction: SITE
    actually PORT
    only LENGTH
    it's ADDRESS
    PORT
    ¿y SITE?
    ¿y desde SITE?
    lo mismo para SITE
    perdón, quería decir SITE
    me equivoqué, es el PORT
    et SITE ?
    pardon, c'est SITE
    und SITE?
    ich meinte SITE
    e SITE?
    sorry, wrong site, it's SITE
    no, LENGTH is enough
    how about from ADDRESS?
    try PORT instead
    and what about PORT?
    same but PORT
    ok and PORT?
    make it LENGTH
    y hacia ADDRESS?
    what about the other direction?
    mejor en la VPN
    what about PORT
    do the same for VPN
    ¿y por el PORT?
    sorry, i meant VPN
    ahora con la VPN
    what about to ADDRESS?
    prueba con el PORT
    and for PORT?
    does it also affect SITE?
    now try VPN
    only PORT
    ¿y el PORT?
    no, PORT
    y por el PORT?
    same thing from SITE?
    use VPN this time
    lo mismo pero hacia ADDRESS
    ok and if you try PORT instead?
    what about PORT?
    ¿y con PORT?
    ahora lo mismo desde SITE
    and from SITE?
    sorry, wrong ip, the server is ADDRESS
    now the other direction
    what if the source is ADDRESS
    no, it's from SITE to SITE
    the destination is ADDRESS
    it's actually PORT
    mejor con la VPN
    lo mismo pero desde SITE
    ¿y por PORT?
    and PORT?
    sorry, i meant SITE, not SITE
    what about PORT on the same box?
    same question for SITE
    oops wrong port, it's PORT
    and coming from SITE?
    * PORT, my bad
    what about from SITE
    ugh my bad, wrong line on the spreadsheet. the store is SITE
    try NAME then
    ugh user gave me the wrong name. try NAME
    my bad, read the wrong row. PORT not PORT
    wait no, sorry, the guy was visiting SITE at the time. check there
    sry wrong port, PORT
    and PORT
    ugh wrong hospital, meant SITE
    same q for SITE
    and at SITE?
    same pair, PORT?
    they're in SITE
    the users are at SITE
    it's the stock app, NAME
    the server is NAME
    están en SITE
- role: amend
  en: ["[it's | it is | at | in | from] (<site> | <place> | <address> | <name> | <port> | <vpn> | <number> | <length>)*"]
  es: ["[es | en | desde] (<site> | <place> | <address> | <name> | <port> | <vpn> | <number> | <length>)*"]
  needs: question
- role: amend
  en: ["check again", "(try again | again)"]
  es: ["comprueba de nuevo", "otra vez"]
  needs: call
- role: works
  examples: |
    NAME works fine
    NAME is fine
    NAME's ok
    NAME still works
    NAME loads normally
    PORT works
    PORT is fine
    PORT gets through fine
    PORT is ok though
    the web works
    the intranet is fine
    email is working
    everything else works
    all the tunnels are up
    both tunnels are fine
    the circuits are up
    bfd is up
    the router is up
    the ports are up
    SITE is fine
    SITE has no problem
    it works from SITE
    NAME works in SITE
    they can reach NAME fine
    ADDRESS answers PORT
    i'm in SITE myself
    i am sitting in SITE
    NAME funciona bien
    NAME sí va
    el PORT funciona
    desde SITE sí funciona
    lo demás va bien
- role: filler
  examples: |
    right
    hmm
    ugh
    fine
    sorry
    no worries
    please
    por favor
    looks good
    makes sense
    one more thing
    two things
    quick question
    side question
    by the way
    while you're at it
    before i go
    last one
    anyway
    traffic is running
    this is urgent
    the users are getting angry
    i just joined
    it's my first week
    we are going live next week
    for the weekly report
    this is for an audit
    we already rebooted the pc
    she has gone home
    the app team restarted the service
    i made the change by hand
    they replaced the cable
    keep it short
    be polite
    if you have a second
    can you take a look?
    lol
    brb getting coffee
    una cosa más
    por cierto
    una duda
    perdona
    bueno
    es urgente
    au fait
    noch etwas
    two pages at once, ugh
    dos cosas más
    separately
    when you have a second
    apprentice is reading along
    new starter here
    nvm
    ok great
    that's the one
    hang on
    wait
    hm
    good
    before i go back to bed
    just for practice
    not an outage
    audit question
    dev is asking
    could be congestion i suppose
    forklifts are queueing
    please hurry
    my bad
    ok fine
    right then
    alright
    oye
    y de paso
    ni modo
    vale
