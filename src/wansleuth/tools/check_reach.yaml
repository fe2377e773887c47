- en: ["reach [<destination>] (<port> | <vpn>)*", "(who | which sites) can reach <destination> ([on] <port> | [in] <vpn>)*"]
  es: ["alcance [<destination>] (<port> | <vpn>)*", "(quien llega | que sitios llegan) a <destination> ([por] <port> | [en] <vpn>)*"]
  examples: |
    who can reach NAME?
    which sites can get to NAME?
    which branches are cut off from NAME?
    how many sites have lost NAME?
    can every site reach ADDRESS on PORT?
    can all the branches still get to NAME?
    which sites are blocked from ADDRESS PORT?
    is NAME reachable from everywhere?
    list the sites that cannot use NAME
    check NAME from all sites
    show me a matrix of sites against services
    which services are blocked where?
    do all shops have access to ADDRESS PORT?
    for the audit: which sites are allowed to ADDRESS on PORT?
    who in VPN can talk to ADDRESS?
    is anybody cut off from our main applications?
    check all our services from every branch
    who cannot get to ADDRESS?
    which sites have no route to ADDRESS?
    is any site allowed to reach NAME?
    prove that no store can reach ADDRESS
    where is NAME blocked and where is it open?
    give me a reachability report
    which locations can open PORT to ADDRESS?
    is NAME blocked for every branch or only some?
    ¿desde qué sedes se llega a ADDRESS?
    ¿quién no llega a NAME?
    ¿qué sitios llegan a NAME?
    ¿qué sedes han perdido el acceso a NAME?
    ¿pueden todas las oficinas llegar a ADDRESS por el PORT?
    comprueba todos los servicios desde todos los sitios
    quels sites peuvent joindre NAME ?
    welche standorte erreichen NAME nicht?
    quais filiais conseguem acessar NAME?
    quali sedi raggiungono NAME?
- en: ["who is affected", "who else is (affected | hit)"]
  es: ["quien esta afectado", "a quien [mas] afecta"]
  given: {of_the_fault: true}
  examples: |
    who is affected?
    who else is hit by this?
    what is the blast radius?
    which offices does this rule hit?
    how many branches are affected?
    what is the impact across all sites?
    ¿a cuántos sitios afecta?
    ¿quién está afectado?
    which sites are affected?
    which other branches does this block?
    how many sites does that rule cut off?
    how wide is the impact?
    list the affected sites
    who is impacted by this drop?
    who does that acl hit?
    which sites fall under the same rule?
    what is the scope of the damage?
    ¿qué sedes están afectadas?
    ¿cuál es el alcance del impacto?
    quels sites sont touchés ?
    welche standorte sind betroffen?
- en: ["reach without <without> [<color>]", "is it safe to (reload | reboot | restart | shut | upgrade) <without> [<color>]"]
  es: ["alcance sin <without> [<color>]", "es seguro (reiniciar | apagar | actualizar) <without> [<color>]"]
  examples: |
    is it safe to reload SITE?
    can i reboot SITE without hurting anyone?
    what breaks if SITE goes down?
    what happens if we lose SITE?
    who would be cut off if i restart SITE?
    what would we lose without SITE?
    is SITE a single point of failure?
    can we take SITE down for maintenance?
    who depends on SITE?
    impact of upgrading SITE tonight?
    would anyone notice if i power off SITE?
    simulate a failure of SITE
    what if SITE fails?
    is it safe to shut COLOR at SITE?
    what happens if SITE loses COLOR?
    the carrier wants to take COLOR down at SITE, who would be hit?
    can SITE survive without COLOR?
    if i unplug COLOR at SITE, does everything still work?
    would services fail over if COLOR at SITE were cut?
    is there redundancy if we reload SITE?
    ¿es seguro reiniciar SITE?
    ¿qué pasaría si cae SITE?
    ¿qué perderíamos sin SITE?
    ¿podemos cortar COLOR en SITE sin afectar a nadie?
    que se passe-t-il si SITE tombe ?
    was passiert, wenn SITE ausfällt?
- en: ["reach <destination> (<port> | <vpn>)* without <without> [<color>]", "(who | which sites) can reach <destination> ([on] <port> | [in] <vpn>)* without <without> [<color>]"]
  es: ["alcance <destination> (<port> | <vpn>)* sin <without> [<color>]", "(quien llega | que sitios llegan) a <destination> ([por] <port> | [en] <vpn>)* sin <without> [<color>]"]
