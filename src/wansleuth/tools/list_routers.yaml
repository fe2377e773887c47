- en: ["routers [<site>]", "[list | show] [the | all] routers [(at | in | of) <site>]"]
  es: ["routers [<site>]", "[lista | muestra] [los] (routers | equipos) [(de | del | en) <site>]"]
  examples: |
    what releases are we running?
    which software versions do we have?
    what models are out there?
    give me the router inventory
    how many routers do we have?
    which routers need attention?
    which sites have only one circuit?
    any config out of sync?
    what version are the controllers on?
    what's the serial number of the router in SITE?
    serial of SITE for the rma
    what model is SITE?
    which ios xe release does SITE run?
    what version is SITE on?
    what is SITE's system ip?
    how long has SITE been up?
    uptime of SITE
    why did SITE reboot?
    when did SITE last reload?
    did the router at SITE crash?
    is SITE's config in sync?
    hardware at SITE
    fleet overview
    what hardware do we have deployed?
    break down the routers by model
    which software is on the edges?
    is any router in a bad state?
    are there single homed sites?
    which routers are out of sync with their template?
    what code is vmanage running?
    what kind of box is installed in SITE?
    i need the chassis number for SITE
    what firmware does the edge in SITE have?
    what was the last reload reason at SITE?
    ¿qué versiones tenemos?
    inventario de routers
    ¿cuál es el número de serie del router de SITE?
    ¿qué modelo hay en SITE?
    ¿por qué se reinició SITE?
    ¿qué versión tiene SITE?
    quelle version tourne à SITE ?
    welche seriennummer hat der router in SITE?
    qual é o modelo do roteador de SITE?
    quali versioni abbiamo sui router?
- en: ["routers on <release>", "[which] routers [are] [still] (on | running | run) [release | version] <release>"]
  es: ["routers con <release>", "routers (con | en) [la] version <release>"]
- en: ["routers not on <release>", "[which] routers [are] not (on | running) [release | version] <release>"]
  es: ["routers sin <release>", "routers sin [la] version <release>"]
  given: {operator: "!"}
- en: ["routers below <release>", "[which] routers [are] [still] [on | running] (below | under | before | older than) [release | version] <release>",
    "[which] routers [are] not (on | running) [release | version] <release> yet", "[which] routers [are] (not yet | still not) (on | running) [release | version] <release>"]
  es: ["routers anteriores a [la] <release>"]
  given: {operator: "<"}
- en: ["routers by release [[at] <site>]", "routers by version"]
  es: ["routers por version [[en] <site>]"]
  given: {sort: release}
  examples: |
    which routers are not on the latest release yet?
    which routers still need the upgrade?
    who is still on old software?
    which are not on NUMBER?
    which routers run the oldest code?
    how far are we with the upgrade?
    which edges have not been upgraded?
    which routers run NUMBER?
    is anything still running NUMBER?
    who is behind on software?
    sort the routers by software version
    are all routers on the same release?
    which devices are left to upgrade?
    which sites are on an older version than the rest?
    did every router take the new image?
    list the stragglers on old code
    upgrade progress
    any router with a different version?
    ¿están todos los routers en la misma versión?
    ¿cómo va la actualización?
    quels routeurs ne sont pas à jour ?
    ¿qué routers faltan por actualizar?
    ¿cuáles siguen con la versión antigua?
    welche router sind noch nicht aktualisiert?
- en: ["certificates [[at] <site>]", "[list | show] (certificates | certs) [(at | in | of) <site>]"]
  es: ["certificados [[en | de] <site>]"]
  given: {sort: certificate}
  examples: |
    any certificates about to expire?
    which certs expire soon?
    when do the controller certificates run out?
    is any cert expired?
    when does SITE's certificate expire?
    certificate expiry dates please
    do we have to renew any certificate?
    are our certificates still valid?
    which certificate ends first?
    are there certs expiring this quarter?
    how long is the vmanage certificate good for?
    when does the vsmart cert run out?
    is the device certificate in SITE valid?
    check the certificates for expiry
    do any edges have an invalid certificate?
    will a cert expire over the holidays?
    how many days are left on the certs?
    certificate status of the controllers
    any certificate warnings?
    what needs renewing, certificate wise?
    ¿están en vigor los certificados?
    ¿qué certificados hay que renovar?
    quando scadono i certificati?
    ¿caduca algún certificado pronto?
    ¿cuándo vence el certificado de SITE?
    des certificats vont-ils expirer ?
    laufen bald zertifikate ab?
    algum certificado vai expirar?
- en: ["routers by reboots [[at] <site>]", "reboots | crashes"]
  es: ["routers por reinicios [[en] <site>]", "reinicios"]
  given: {sort: reboots}
  examples: |
    which routers keep rebooting?
    has any router crashed?
    any crashes in the fleet?
    which boxes restart the most?
    any unexpected reloads across the routers?
    which edges have crash files?
    is any router in a reboot loop?
    list the routers that crashed
    reboot counts for all routers
    have any devices been restarting on their own?
    which routers are unstable and reload?
    any core dumps on the edges?
    ¿qué equipos se han reiniciado más veces?
    welche router starten ständig neu?
    ¿qué routers se reinician a menudo?
    ¿se ha colgado algún router?
- en: ["routers by uptime [[at] <site>]"]
  es: ["routers por tiempo activo [[en] <site>]"]
  given: {sort: uptime}
- en: ["routers by cpu [[at] <site>]"]
  es: ["routers por cpu [[en] <site>]"]
  given: {sort: cpu}
  examples: |
    which routers have the highest cpu?
    top routers by processor load
    ¿qué routers tienen más cpu?
- en: ["routers by memory [[at] <site>]"]
  es: ["routers por memoria [[en] <site>]"]
  given: {sort: memory}
  examples: |
    which routers are short of memory?
    ¿qué routers usan más memoria?
