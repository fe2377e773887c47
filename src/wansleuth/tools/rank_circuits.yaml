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
    which sites have outgrown their links?
    where should we buy more bandwidth?
    what are our most loaded circuits?
    rank the wan links by usage
    which circuits run hottest?
    which branches are close to capacity?
    capacity planning numbers for the wan
    p95 utilization per circuit TIME
    which links are over 80 percent?
    are any of our lines undersized?
    candidates for a bandwidth upgrade
    which COLOR circuits are the fullest?
    most congested links TIME
    is the circuit in SITE big enough?
    should we upgrade the line at SITE?
    how much headroom does SITE have?
    bandwidth usage of all sites TIME
    which links are hardly used?
    ¿qué líneas se han quedado pequeñas?
    percentil 95 de los circuitos TIME
    ¿dónde nos falta ancho de banda?
    ¿qué sedes están al límite de capacidad?
    quali linee sono più cariche?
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
    top ten circuits by packet loss
    which wan links drop the most packets?
    where is packet loss the highest across the sites TIME?
    which sites have the poorest lines?
    rank the circuits by loss percentage
    average loss per circuit TIME
    which internet lines are chronically lossy?
    loss league table for the wan
    which provider loses most packets?
    give me the worst quality circuits
    which links had the most errors on the path TIME?
    what are our worst performing circuits?
    compare packet loss over all the links
    which lines should we complain about?
    packet loss report for all circuits TIME
    ¿qué líneas tienen más pérdida de paquetes?
    clasifica los circuitos por pérdidas
    ¿qué operador da peor calidad?
    quels liens perdent le plus de paquets ?
    quais links têm mais perda de pacotes?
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
    availability report for all circuits
    what was the wan uptime TIME?
    did we hit four nines TIME?
    did the carrier meet its sla TIME?
    which circuits had the most outages?
    which lines go down most often?
    rank the links by downtime
    outage count per circuit TIME
    how many minutes was SITE's line down in total TIME?
    what is the availability of COLOR at SITE?
    how reliable has the circuit in SITE been?
    how many times did SITE drop TIME?
    which provider has the most outages?
    what was the longest outage on any circuit TIME?
    monthly availability figures
    is that circuit a repeat offender?
    how stable have our lines been TIME?
    informe de disponibilidad de los circuitos
    ¿cuánto tiempo ha estado caída en total la línea de SITE?
    ¿cumplió el operador el sla TIME?
    ¿qué enlaces son los menos fiables?
    wie hoch war die verfügbarkeit TIME?
    ¿cuál fue la disponibilidad TIME?
    ¿cuántas veces se ha caído el COLOR de SITE?
    ¿qué circuitos se caen más?
    quelle a été notre disponibilité TIME ?
    wie oft ist die leitung in SITE ausgefallen?
    quantas vezes o link de SITE caiu?
