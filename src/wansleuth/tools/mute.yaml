- en:
    - "mute [<site>] [<until>]"
    - "(mute | silence | snooze) [alarms (for | at | of | from)] (<site> | it | this site) [<until>]"
    - "mute <site> <until> [because of | because | for | reason] <reason...>"
  es:
    - "silencia [<site>] [<until>]"
    - "(silencia | silenciar) [las alarmas de] (<site> | esta sede | este sitio) [<until>]"
    - "silencia <site> <until> [porque | por | para | que] <reason...>"
  follows_the_site: true
  examples: |
    mute this site for the change
    mute SITE LENGTH
    silence SITE LENGTH, we are swapping the router
    we have maintenance at SITE LENGTH, keep quiet about it
    no alarms for SITE LENGTH please
    suppress alerts from SITE during the change window
    snooze the alarms of SITE
    put SITE in maintenance LENGTH
    SITE is in a maintenance window, don't page us
    stop alerting on SITE LENGTH
    the carrier is working on SITE, ignore its alarms LENGTH
    shut up about SITE LENGTH
    planned power work at SITE, hold the alerts
    can you mute it LENGTH?
    pause alerting for SITE
    don't alert on SITE, it's a planned outage
    disable notifications for SITE LENGTH
    quiet SITE down LENGTH
    we have maintenance in SITE TIME, no alarms please
    mute SITE TIME
    maintenance window at SITE TIME
    silence the alerts of SITE TIME
    we're rebooting the routers at SITE, mute it LENGTH
    keep the alert room quiet about SITE LENGTH
    hold back SITE's alarms while we upgrade
    no pages for SITE LENGTH, planned work
    SITE will be down for planned work LENGTH, do not alert
    start a maintenance window for SITE
    mute the site for the upgrade
    mute that one for me
    suppress the noise from SITE
    turn off alerting for SITE LENGTH
    tenemos una ventana de mantenimiento en SITE TIME
    calla las alarmas de SITE TIME
    silencia esta sede durante el cambio
    silencia SITE LENGTH
    hay mantenimiento en SITE, no mandes alarmas LENGTH
    pon SITE en mantenimiento LENGTH
    ignora las alarmas de SITE LENGTH
    no quiero alertas de SITE durante el cambio
    coupe les alarmes de SITE LENGTH
    SITE LENGTH stummschalten
    silenciar os alarmes de SITE LENGTH
    silenzia gli allarmi di SITE LENGTH
- en: ["mute <site> <rest...>"]
  es: ["silencia <site> <rest...>"]
  loose: true
