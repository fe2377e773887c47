- en: ["notify [me] [[about | on | for] <site>]", "(tell me | let me know | notify me) when (it | <site>) (is | comes) back [up]"]
  es: ["avisa [[de | sobre] <site>]", "(avisame | avisar | notificar) [[de | sobre] <site>]", "avisame cuando vuelva [<site>]"]
  examples: |
    tell me when it comes back
    let me know when SITE is back up
    ping me when SITE recovers
    tell me once it's fixed
    can you let me know when this clears?
    alert me if SITE gets worse
    notify me when the circuit is restored
    shout when SITE is healthy again
    i'm going back to bed, wake me when it's back or if it gets worse
    let us know as soon as the COLOR link at SITE returns
    message me when the loss is gone
    give me a heads up when SITE comes up
    tell me when they have fixed the acl
    update this thread when it recovers
    keep me posted on SITE
    drop me a line once SITE is green
    tell me when the carrier has repaired it
    notify when resolved
    ping me when it's up again
    could you tell us when SITE is reachable again?
    say something here when the tunnels are back
    i want to know the moment SITE returns
    let me know when the link is restored
    tell me when SITE is ok again
    page me if it gets any worse
    warn me if SITE goes down completely
    let me know when the carrier fixes it
    once SITE has recovered, let me know
    when it clears, tell me
    give me a shout when SITE is online
    inform the room when SITE is back to normal
    let me know once the packet loss stops
    avísanos cuando se arregle
    cuando vuelva SITE, me dices
    avísame en cuanto se recupere el enlace
    let me know if anything changes at SITE
    avísame cuando vuelva
    avísame cuando SITE se recupere
    dime cuando esté arreglado
    avisa si SITE empeora
    mantenme al tanto de SITE
    ¿me avisas cuando levante el COLOR de SITE?
    préviens-moi quand SITE revient
    sag mir bescheid, wenn SITE wieder da ist
    me avise quando SITE voltar
    avvisami quando SITE torna su
- en: ["notify off [<site>]", "notify <site> off", "(stop | cancel) (notifying | [the] notification | notifications) [[about | for] <site>]"]
  es: ["no avises [[de] <site>]", "(cancela | quita) [el] aviso [[de] <site>]"]
  given: {"off": true}
  examples: |
    no need to tell me when it's back
    cancel the notification for SITE
    you don't have to notify me any more
    drop that notification
    forget about notifying me for SITE
    remove my alert on SITE
    stop waiting for SITE
    don't tell me when SITE is back
    never mind telling me when it recovers
    delete the pending notification
    unsubscribe me from SITE
    i no longer want to be notified
    cancela el aviso cuando vuelva
    ya no hace falta que me avises
    quita el aviso de SITE
