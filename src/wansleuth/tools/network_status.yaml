- en: ["status [<color>]"]
  es: ["estado [<color>]"]
  examples: |
    anything down?
    which sites have trouble?
    any outages?
    is everything ok?
    how is the network?
    how's the fabric looking this morning?
    give me the overall health
    what is red right now?
    are all sites up?
    any problems anywhere?
    any open alarms?
    quick overview of the estate please
    what's broken at the moment?
    is anything else down?
    who is having issues right now?
    all quiet?
    i'm starting my shift, anything i should know about?
    state of the wan
    are there any circuits down across the network?
    sitrep
    list the unhealthy sites
    is the whole network healthy?
    stauts
    ¿hay algo caído?
    ¿cómo está la red?
    ¿qué sedes tienen problemas?
    ¿está todo bien?
    dame el estado general
    ¿alguna incidencia abierta ahora mismo?
    y a-t-il des pannes en ce moment ?
    comment va le réseau ?
    ist irgendwo etwas ausgefallen?
    wie sieht das netz gerade aus?
    como está a rede agora?
    tem alguma unidade com problema?
    ci sono sedi giù?
    com'è la rete adesso?
    どこか落ちていますか？
    morning. anything down?
    status
    et en ce moment, tout va bien sur le réseau?
    tem algum site fora do ar?
    buenos días, ¿cómo amanece la red?
    buen día, cómo amaneció la red?
    anything else red across the estate before i go back to bed
    buenos días. ¿cómo está la red TIME en general?
    are there sites with problems?
    which sites are having trouble right now
    anything alarming?
    any fires?
    what's the damage across the board?
    overall status please
    how are things?
    what's down?
    is anything broken?
    any other sites unhappy?
    show me everything that is not green
    fabric health check
    is the sd-wan ok?
    how many sites are down?
    any site offline?
    big picture please
    rest of the network ok?
    everything else fine?
    what needs attention right now?
    run me through the current state of the network
    si hay sedes con problemas
    ¿hay alguna sede caída?
    ¿cómo va todo?
    ¿y el resto de la red?
    resumen del estado de la red
    tout va bien sur le réseau ?
    alles in ordnung im netz?
    gibt es aktuell störungen?
    está tudo bem na rede?
    va tutto bene sulla rete?
    ネットワーク全体の状態は？
    just got paged, what's on fire?
    i've been woken up, what is going on?
    how are things looking across the branches?

- en: ["status <site> [<color>]", "status (of | at | for) <site> [<color>]"]
  es: ["estado <site> [<color>]", "estado (de | del | en) <site> [<color>]"]
  examples: |
    is SITE ok?
    is SITE up?
    is SITE down?
    is it us or the isp?
    is it the carrier?
    how is SITE doing?
    what's wrong with SITE?
    what is going on at SITE?
    check on SITE
    how does SITE look right now?
    is SITE healthy at the moment?
    is SITE still degraded?
    is SITE back?
    has SITE recovered?
    is it ok now?
    is that site fine at the moment?
    are both circuits up at SITE?
    did SITE lose a link?
    is the COLOR circuit at SITE ok?
    is COLOR up in SITE?
    how are the links there?
    is SITE running on one circuit?
    is SITE congested?
    is the line at SITE full?
    how much loss does SITE have?
    what's the latency at SITE?
    what's the jitter
    cpu and memory on SITE?
    any alarms at SITE?
    is the router in SITE reachable?
    got paged for SITE, is it real?
    SITE is showing red on the dashboard, why?
    i heard that SITE dropped a circuit, can you confirm?
    give me the current health of SITE
    details on SITE please
    whose fault is it, ours or the provider's?
    is the provider to blame at SITE?
    are the tunnels at SITE up?
    staus SITE
    SITE
    ¿cómo está SITE?
    ¿SITE está bien?
    ¿está caído SITE?
    ¿qué le pasa a SITE?
    ¿cómo van los enlaces de SITE?
    ¿sigue mal SITE?
    ¿y ahora está bien?
    ¿está bien el COLOR de SITE?
    ¿somos nosotros o el operador?
    revisa cómo anda SITE
    quel est l'état de SITE ?
    est-ce que SITE fonctionne en ce moment ?
    wie geht es SITE?
    ist SITE gerade erreichbar?
    sind die leitungen in SITE in ordnung?
    como está SITE?
    SITE está no ar?
    come sta SITE?
    SITE è raggiungibile adesso?
    hoe gaat het met SITE?
    SITE の状態を教えてください
    any tunnels down at SITE?
    are SITE's tunnels healthy?
    are the bfd sessions up on SITE?
    are the tunnels up at SITE?
    ¿están arriba los túneles en SITE?
    what exactly is wrong at SITE?
    and is SITE ok?
    is it fine now?
    how are the circuits there?
    stauts SITE
    cpu on SITE?
    is the SITE itself up?
    au fait, le SITE est-il en panne?
    wie ist der status von SITE?
    SITE の回線は今どうなっていますか？
    fine. is the COLOR link in SITE ok at least?
    side question, is SITE still having problems?
    estado de SITE
    perdón, ¿y SITE ahora mismo qué tal va?
    hang on, is SITE down?
    ¿qué tal están los enlaces de SITE?
    me dicen que SITE tiene una línea caída, ¿es verdad?
    is SITE alive?
    health of SITE?
    ¿sabes si SITE ha perdido algún circuito?
    ¿funciona todo bien en SITE?
    ¿SITE tiene todos los túneles arriba?
    before i go back to bed, SITE all green?
    SITE just lit up red on the wallboard, what's up with it
    can i see how SITE is doing, just for practice
    sorry, i run the SITE. is our connection down?
    page: [critical] SITE COLOR tunnels down. real or noise?
    and is it all right now?
    hows SITE doing
    la sede di SITE in generale come sta?
    current state of SITE
    is SITE healthy
    tell me if SITE is healthy
    is it clean now
    how's SITE doing
    is SITE still on one leg
    need the current tunnel state for SITE
    someone said SITE lost a circuit, true?
    give me the site health for SITE too
    is SITE healthy rn
    is SITE alright?
    SITE ok?
    SITE status?
    what's the situation at SITE
    what's the story with SITE
    any trouble at SITE right now?
    any issues in SITE at the moment?
    is SITE online?
    is SITE stable now?
    has it come back up?
    is it still down?
    and is it all good now?
    how are SITE's uplinks
    which link is down at SITE?
    which circuit did they lose?
    is their COLOR line back?
    is SITE on backup?
    have a look at SITE for me
    quick health check on SITE
    alert: SITE COLOR down. is that genuine?
    alarm on SITE, what's the state
    is SITE maxed out?
    how loaded are the links at SITE?
    is SITE's router happy?
    is SITE having a bad day?
    what's up with SITE?
    and how is SITE?
    confirm that SITE is green
    ¿cómo sigue SITE?
    dame el detalle de SITE
    ¿SITE está bien ahora?
    ¿y SITE ahora mismo cómo va?
    ¿qué tal SITE?
    ¿tiene problemas SITE ahora?
    ¿están arriba las líneas de SITE?
    ¿ya se recuperó?
    mira si SITE está saturada
    SITE va bien ?
    comment se porte SITE ?
    les liens de SITE sont-ils up ?
    läuft SITE wieder?
    wie ist der zustand von SITE?
    a filial SITE está ok agora?
    os links de SITE estão de pé?
    com'è messa SITE?
    le linee di SITE sono su?
    SITE は正常ですか？
