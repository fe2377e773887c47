- en: ["unmute <site>", "mute off <site>"]
  es: ["reactiva <site>", "(reactiva | reactivar) [las alarmas de] <site>", "quita el silencio (de | a) <site>"]
  follows_the_site: true
  examples: |
    unmute it
    the change at SITE is done, turn its alarms back on
    lift the mute on SITE
    take SITE out of maintenance
    maintenance is over at SITE
    resume alerting for SITE
    re-enable the alarms of SITE
    end the mute early
    cancel the mute for SITE
    we finished at SITE, you can alert again
    stop silencing SITE
    remove the snooze on SITE
    unmute this site
    the work at SITE is finished, alarms on again
    turn alerting back on for SITE
    close the maintenance window of SITE
    SITE is out of maintenance now
    un-mute SITE
    undo the mute
    we're done with the upgrade, unmute it
    start alerting on SITE again
    i muted SITE by mistake
    unsilence SITE
    quita el silencio
    hemos terminado en SITE, vuelve a avisar
    ya terminó el mantenimiento de SITE
    vuelve a activar las alarmas de SITE
    saca SITE de mantenimiento
    réactive les alarmes de SITE
    alarme für SITE wieder einschalten
    reativar os alarmes de SITE
- en: ["unmute (all | everything) [sites]"]
  es: ["reactiva (todo | todos | todas) [los sitios | las sedes]"]
  given: {every: true}
  examples: |
    lift all the mutes
    end every mute
    turn the alarms of all sites back on
    maintenance is over everywhere, unmute the lot
    quita todos los silencios
