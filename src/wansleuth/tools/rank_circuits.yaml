- en: ["circuits by load [[at] <site>] [<color>] [<since>]", "(circuits | links) by (load | utilization | usage) ([at] <site> | <color> | <since>)*"]
  es: ["circuitos por carga [[en] <site>] [<color>] [<since>]", "(circuitos | enlaces) por (carga | uso) ([en] <site> | <color> | <since>)*"]
  given: {by: load}
  examples: |
    which circuits need an upgrade?
    which links are the busiest TIME?
    where are we running out of bandwidth?
    capacity report TIME
    95th percentile of our circuits
    which lines are saturated most of the time?
    top circuits by utilisation TIME
    does SITE need more bandwidth?
    how full were SITE's links TIME?
    is the COLOR line at SITE too small?
    ¿qué circuitos necesitan más capacidad?
    ¿qué enlaces van más cargados TIME?
    ¿hay que ampliar la línea de SITE?
    quels liens sont les plus chargés ?
    welche leitungen brauchen mehr bandbreite?
    quais links precisam de upgrade?
- en: ["circuits by loss [[at] <site>] [<color>] [<since>]", "(circuits | links) by [packet] loss ([at] <site> | <color> | <since>)*"]
  es: ["circuitos por perdida [[en] <site>] [<color>] [<since>]", "(circuitos | enlaces) por perdidas ([en] <site> | <color> | <since>)*"]
  given: {by: loss}
  examples: |
    which circuits lose the most packets?
    worst links for packet loss TIME
    which carrier has the worst quality?
    rank our lines by quality TIME
    what are our lossiest circuits?
    which COLOR circuits were the worst TIME?
    ¿qué circuitos pierden más paquetes?
    los peores enlaces por calidad TIME
    welche leitungen haben den meisten paketverlust?
    quali linee perdono più pacchetti?
- en:
    - "circuits by downtime [[at] <site>] [<color>] [<since>]"
    - "(availability | circuits by (downtime | availability | outages)) ([at | of] <site> | <color> | <since>)*"
  es:
    - "circuitos por caidas [[en] <site>] [<color>] [<since>]"
    - "(disponibilidad | circuitos por (caidas | disponibilidad)) ([en | de] <site> | <color> | <since>)*"
  given: {by: downtime}
  examples: |
    what was our availability TIME?
    how often has this one dropped?
    how often did COLOR at SITE go down TIME?
    how many outages did SITE have TIME?
    which circuits are the least reliable?
    which links keep dropping?
    uptime percentage of SITE's circuits TIME
    sla report for the carrier TIME
    total downtime of COLOR at SITE TIME
    how many times has that line failed?
    ¿cuál fue la disponibilidad TIME?
    ¿cuántas veces se ha caído el COLOR de SITE?
    ¿qué circuitos se caen más?
    quelle a été notre disponibilité TIME ?
    wie oft ist die leitung in SITE ausgefallen?
    quantas vezes o link de SITE caiu?
