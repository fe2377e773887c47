- en: ["history [<site>] [<color>] [<since>]", "history (of | at | for) <site> [<since>]", "history <since> [at] <site>"]
  es: ["historial [<site>] [<color>] [<since>]", "historial (de | del | en) <site> [de [las]] [<since>]"]
  follows_the_site: true
  offer_the_fabric: true
  examples: |
    SITE was slow TIME
    what happened at SITE TIME?
    what happened TIME?
    did anything happen at SITE TIME?
    was SITE down TIME?
    was there an outage in SITE TIME?
    were there any problems at SITE TIME?
    any flaps at SITE TIME?
    any packet loss in SITE TIME?
    how was SITE TIME?
    was SITE stable TIME?
    show me the timeline for SITE TIME
    events at SITE TIME
    alarms for SITE TIME
    people at SITE say that calls dropped TIME, what do the records show?
    SITE had trouble TIME, find out why
    PORT from SITE failed TIME
    the manager in SITE complained about TIME, was it us?
    look back over TIME at SITE
    when did it go down?
    when did this start?
    how long has SITE been like that?
    did the router reboot TIME?
    what about TIME there?
    has it happened again TIME?
    any problems in SITE at that time?
    was SITE affected at the same time?
    did SITE have it too back then?
    pull the logs of SITE for TIME
    give me the incidents of TIME
    what went wrong TIME in SITE?
    histroy SITE TIME
    ¿qué pasó TIME en SITE?
    ¿hubo cortes en SITE TIME?
    SITE iba lento TIME
    ¿se cayó SITE TIME?
    ¿qué ha ocurrido allí TIME?
    dame los eventos de SITE de TIME
    ¿desde cuándo está así?
    ¿a SITE le pasó lo mismo a esa hora?
    y a-t-il eu un problème à SITE TIME ?
    qu'est-ce qui s'est passé TIME ?
    was war TIME in SITE los?
    hatte SITE TIME ausfälle?
    houve queda em SITE TIME?
    o que houve TIME?
    cosa è successo a SITE TIME?
    SITE で TIME 何がありましたか？
    what happened there TIME
    SITE was really slow TIME, what was going on?
    did SITE see the same thing at that time?
    history SITE TIME
    any alarms at SITE TIME?
    que s'est-il passé à SITE TIME?
    gab es TIME störungen in SITE?
    o que aconteceu em SITE nas TIME?
    TIME ci sono stati problemi a SITE?
    en SITE se quejaron de cortes TIME
    historial de SITE de TIME
    necesito saber si SITE tuvo pérdidas TIME
    while i have you, was SITE stable TIME?
    when did that start? look at TIME
    ¿qué ha pasado allí TIME?
    pull TIME of events on SITE, carrier swears nothing dropped
    timeline for that site, TIME
    any trouble at SITE TIME or is this new
    loss at SITE TIME?
    calls were breaking up at SITE TIME, anything in the stats?
    and TIME, any repeat?
    gimme TIME for it
    en SITE dicen que TIME no podían cargar rutas. ¿pasó algo?
    good morning. the clinic director at SITE tells me video consultations kept dropping TIME. do we see anything on our side?
    did SITE have the same trouble at that time?
    show me what happend at SITE TIME
    any loss round TIME
    what hit SITE TIME
    any blips there TIME
    TIME's incidents at SITE
    did SITE have any outages TIME?
    que paso TIME en SITE?
    SITE says that it was awful TIME, anything on record?
    staff at SITE reported dropouts TIME. can you see anything?
    video froze in SITE TIME, was the link bad?
    they had slowness TIME, look into it
    what did the circuits do TIME?
    how did SITE behave TIME
    was it quiet TIME?
    was SITE clean TIME?
    did it flap TIME?
    has SITE bounced TIME?
    check SITE for TIME
    show TIME for that site
    go back to TIME and tell me what you see at SITE
    i need the history of SITE for TIME
    latency and loss at SITE TIME
    was there a wobble in SITE TIME?
    recap TIME at SITE
    what led up to that? TIME will do
    explain the outage at SITE TIME
    and did SITE have problems then too?
    was SITE hit in that window?
    what was SITE like during that period?
    en SITE hubo quejas TIME, ¿ves algo?
    ¿tuvo SITE algún corte TIME?
    ¿cómo estuvo SITE TIME?
    revisa SITE TIME
    ¿hubo pérdida de paquetes TIME?
    SITE a eu des coupures TIME ?
    historique de SITE TIME
    gab es TIME probleme in SITE?
    zeig mir den verlauf von SITE TIME
    SITE teve instabilidade TIME?
    ci sono stati disservizi a SITE TIME?
- en: ["history [<since>]"]
  es: ["historial [<since>]"]
  examples: |
    any outages anywhere TIME?
    did anything go down TIME?
    which sites had trouble TIME?
    what happened across the network TIME?
    was the whole fabric quiet TIME?
    were there problems at any site TIME?
    how did the network do TIME?
    all incidents of TIME, everywhere
    ¿hubo alguna caída en la red TIME?
    ¿qué sedes tuvieron problemas TIME?
