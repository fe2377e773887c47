- en: ["schedules", "[list | show] (schedules | mutes | notifications)"]
  es: ["programaciones", "[lista | muestra] (programaciones | programados | avisos | silencios)"]
  examples: |
    what is muted?
    which sites are muted right now?
    is anything silenced?
    what's muted at the moment?
    what have you got scheduled?
    what are you going to notify us about?
    list the pending notifications
    when is the digest sent?
    is there a digest set up here?
    show active mutes
    any maintenance mutes in place?
    what standing orders do you have?
    what are you waiting on for this room?
    is SITE muted?
    until when is SITE muted?
    which sites are in maintenance?
    are any notifications set?
    show me the schedules
    what did we ask you to notify?
    list mutes and digests
    do we have a daily summary configured?
    what time does the morning digest come?
    who is silenced at the moment?
    ¿está silenciada SITE?
    lista lo programado
    ¿qué sedes están silenciadas?
    ¿qué avisos tienes pendientes?
    ¿a qué hora llega el resumen?
    ¿qué tienes programado?
    quels sites sont en sourdine ?
    welche standorte sind stummgeschaltet?
    quais sites estão silenciados?
