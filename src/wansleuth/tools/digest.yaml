- en: ["digest now", "[morning | daily] digest"]
  es: ["resumen diario ahora", "(resumen diario | resumen ahora | boletin [ahora])"]
  given: {at: now}
  examples: |
    give me the morning digest
    send the digest right now
    morning summary please
    the overnight summary, now
    brief me on the night
    catch me up, i just came on shift
    run the daily report now
    can i have today's digest?
    show me the morning briefing
    daily roundup please
    post the digest now
    what would the digest say?
    digest please
    i missed the morning summary, send it again
    shift handover summary for the whole network
    give me the daily summary
    summarize the night for me
    el resumen del día, por favor
    dame el resumen de la mañana
    mándame ahora el resumen diario
    ponme al día, acabo de entrar de turno
    le résumé du matin maintenant
    die morgenzusammenfassung bitte
- en: ["digest off", "(stop | cancel | end | no) [the] [morning | daily] digest"]
  es: ["resumen diario no", "(quita | cancela | para | desactiva) [el] (resumen diario | resumen | boletin)"]
  given: {at: "off"}
  examples: |
    turn off the digest
    no more morning summaries
    stop sending the daily summary
    we don't need the digest any more
    unsubscribe from the daily report
    disable the morning briefing
    cancel the morning summary
    remove the daily digest from this room
    switch the digest off
    please don't post the digest here
    kill the daily report
    desactiva el resumen de cada mañana
    deja de mandar el resumen diario
    no quiero más el resumen de la mañana
    arrête le résumé quotidien
- en: ["digest <at>", "[morning | daily] digest [daily | every (day | morning)] [at] <at> [daily | every (day | morning)]", "[morning | daily] digest [at] <at> <rest...>"]
  es: ["resumen diario <at>", "(resumen diario | boletin) [a las] <at> [<rest...>]"]
  examples: |
    send a summary every morning at TIME
    post the digest daily at TIME
    i want a morning summary at TIME each day
    schedule a daily report for TIME
    can we get a digest here every day TIME?
    set up a morning briefing
    move the digest to TIME
    brief this room every morning
    daily summary TIME please
    send us a summary every morning
    every day TIME post what happened overnight
    i'd like the digest TIME on a daily basis
    schedule the digest TIME
    change the time of the digest to TIME
    set the morning summary for TIME
    post a report here each morning TIME
    subscribe this room to the daily digest TIME
    cada día TIME manda el resumen de la noche
    mándanos un resumen cada mañana a las TIME
    quiero un resumen diario TIME
    programa el resumen para TIME
    envoie un résumé chaque matin à TIME
    jeden morgen um TIME eine zusammenfassung
    manda um resumo todo dia às TIME
