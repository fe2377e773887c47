- en:
    - "trace [<site>] (from <source> | to <destination> | app <application> | <port> | <vpn> | <minutes>)*"
    - "trace [at | from] <site> ((from | src | source) <source> | (to | dst | destination | -> | → | >) <destination> | [on] <port> | [in] <vpn> | <minutes>)*"
    - "trace [from | src] <source> [<vpn>] [to | dst | -> | → | >] <destination> ([on] <port> | [in] <vpn> | <minutes>)*"
  es:
    - "traza [<site>] (desde <source> | hacia <destination> | app <application> | <port> | <vpn> | <minutes>)*"
    - "traza [en | desde | de] <site> ((desde | de | origen) <source> | (hacia | a | destino) <destination> | [por] <port> | [en] <vpn> | <minutes>)*"
    - "traza [desde | de] <source> [<vpn>] (hacia | a) <destination> ([por] <port> | [en] <vpn> | <minutes>)*"
  instead: "status <site> [<color>]"
  examples: |
    PORT from SITE to SITE fails
    ADDRESS can't reach ADDRESS PORT in VPN
    no hay PORT desde SITE hacia ADDRESS
    i can't PORT to SITE server. trace SITE, VPN, from ADDRESS to ADDRESS. traffic is running.
    ADDRESS cannot reach ADDRESS
    SITE is unable to reach NAME
    check from ADDRESS to ADDRESS
    please check from ADDRESS to ADDRESS on PORT
    could you check traffic from SITE to ADDRESS?
    have a look from ADDRESS to NAME
    the client is ADDRESS and the server is ADDRESS
    destination is ADDRESS, the client is ADDRESS, VPN
    ADDRESS has problems with ADDRESS
    ADDRESS tiene problemas con ADDRESS
    el pc ADDRESS tiene problemas con NAME, ¿puedes mirarlo?
    mira el tráfico de SITE hacia ADDRESS
    NAME is down in SITE
    NAME is slow for everyone at SITE
    NAME won't load for the people in SITE
    nobody in SITE can open NAME
    SITE can't log in to NAME ONSET
    SITE has no internet
    the internet is dead in SITE
    no internet at SITE ONSET
    SITE is slow
    everything is crawling in SITE
    the tills in SITE freeze at checkout
    since the upgrade ONSET the card terminals at SITE keep timing out
    the reporting tool in SITE just spins forever
    users in SITE are complaining
    calls keep dropping at SITE
    the scanners at SITE can't sync
    printing is broken in SITE
    the network is down for us
    nothing works
    it's broken again
    everything is slow today
    hi, a user says that she can't get to anything
    help, the system keeps kicking us out
    something is wrong with the connection
    we have a problem with the network
    ADDRESS gets a timeout from NAME
    ADDRESS keeps getting connection refused from ADDRESS on PORT
    NAME times out for ADDRESS
    NAME shows an error page on ADDRESS
    NAME hangs at login from ADDRESS, tried two browsers
    ADDRESS PORT is unreachable from SITE
    ADDRESS isn't responding to anyone at SITE
    connections from ADDRESS to ADDRESS PORT are reset straight away
    uploads from SITE to NAME stall and retry
    the backup from ADDRESS to ADDRESS is painfully slow
    lots of retransmissions between ADDRESS and ADDRESS
    the feed from ADDRESS to ADDRESS keeps stuttering
    monitoring says that ADDRESS lost its session to ADDRESS PORT
    TICKET priority 2. site: SITE. source: ADDRESS. destination: ADDRESS PORT. symptom: times out
    TICKET assigned to network. location SITE. user on ADDRESS cannot open NAME. already rebooted.
    fwd: hello it, the terminal (ADDRESS) has not been able to talk to NAME ONSET. regards
    alert: check from ADDRESS to ADDRESS PORT is critical, connection timed out
    run a live test from SITE to ADDRESS on PORT
    do a real trace from ADDRESS to NAME
    capture the traffic from SITE to NAME
    test ADDRESS to ADDRESS PORT on the wire
    can you find out why ADDRESS cannot connect to NAME?
    why can't SITE get to NAME?
    the developers blame the network for SITE to ADDRESS PORT, settle it
    see what happens to the packets from ADDRESS to ADDRESS
    stop, PORT from SITE to SITE is the one that fails
    trce ADDRESS to ADDRESS PORT
    en SITE no abre NAME
    NAME va lentísimo en SITE
    SITE no tiene internet
    desde ADDRESS no se puede entrar en NAME
    el equipo ADDRESS no llega a ADDRESS por el PORT, se queda colgado
    los de SITE no pueden conectar con ADDRESS en el PORT
    se corta la conexión entre ADDRESS y ADDRESS
    no funciona nada
    la red va fatal
    oye, esto no va
    lanza una traza de SITE a NAME
    haz una prueba real de ADDRESS a ADDRESS PORT
    incidencia TICKET: el puesto ADDRESS no accede a NAME, da tiempo de espera agotado
    SITE n'arrive pas à joindre ADDRESS sur le PORT
    impossible d'ouvrir NAME depuis SITE
    NAME ne répond plus depuis le poste ADDRESS
    la connexion de ADDRESS vers ADDRESS est très lente
    rien ne marche ici
    von ADDRESS kommt man nicht auf ADDRESS PORT
    SITE erreicht NAME nicht mehr
    NAME lädt in SITE nicht, bitte prüfen
    die verbindung von SITE zu ADDRESS bricht ständig ab
    hier geht gar nichts
    SITE não consegue acessar NAME
    o computador ADDRESS não conecta em ADDRESS na PORT
    NAME está fora do ar em SITE
    nada funciona aqui
    da SITE non si apre NAME
    ADDRESS non riesce a collegarsi a ADDRESS sulla PORT
    non funziona niente
    ADDRESS kan ADDRESS op PORT niet bereiken
    SITE から NAME につながりません
    ADDRESS から ADDRESS に接続できない
    users at the SITE branch report no PORT
    PORT polls from the SITE to SITE have been failing ONSET
    buenas! tenemos a la gente de SITE sin poder acceder a la NAME (ADDRESS), VPN
    lanza una traza en la SITE VPN LENGTH
    SITE can't query ADDRESS
    en SITE falla el PORT contra ADDRESS, VPN
    che, no anda el PORT de SITE a SITE
    packets from SITE never arrive in SITE
    run nwpi on SITE / VPN with src ADDRESS
    my ip is ADDRESS and i can't open ADDRESS
    para SITE, VPN, no funciona el PORT
    SITE y SITE no pueden entrar a las carpetas compartidas (PORT) de SITE
    el PORT al SITE va a saltos para la gente de SITE
    whole ADDRESS subnet in SITE lost internet TIME's policy push
    here are the details: SITE, VPN, ADDRESS to ADDRESS
    can you check? PORT from SITE times out
    our SITE site can't reach SITE
    PORT from SITE stopped arriving at ADDRESS TIME
    our monitoring (ADDRESS) gets no PORT replies from ADDRESS
    no he cambiado nada, la red va lenta
    SITE is slow from NUMBER to NUMBER
    ticket # TICKET: scan-to-email broken at the SITE, printer ADDRESS gets no PORT response from ADDRESS
    can't open PORT on ADDRESS: PORT
    SITE no alcanza la nómina en ADDRESS
    hi! can't reach ADDRESS from my laptop ADDRESS
    @wansleuth SITE > SITE, PORT, corporate vpn (NUMBER)
    otra vez falla el PORT de SITE al SITE
    why can't SITE get to SITE?
    la red ADDRESS no alcanza el PORT ADDRESS
    the SITE guys say the SITE is super slow TIME
    reverse PORT is failing
    SITE users get connection reset when they hit ADDRESS over PORT
    our SITE engineers are complaining that git over PORT to SITE is flaky
    one way audio on calls from SITE to SITE, VPN
    PORT isn't syncing on the SITE switches, server is ADDRESS
    SITE users complaining that NAME calls are choppy
    “can’t connect” errors in SITE when going to ADDRESS
    morning all. helpdesk has NUMBER tickets from SITE TIME, nobody can log in to the NAME on ADDRESS. SITE users are fine.
    web server in SITE is unreachable for SITE
    SITE cannot reach SITE, VPN, urgent
    both SITE and SITE can't reach SITE
    why is PORT from ADDRESS to ADDRESS hanging?
    SITE can't get to SITE
    SITE y SITE sin acceso al correo ONSET
    PORT from SITE to the SITE is dropped
    can u check why SITE is dropping PORT to ADDRESS
    no va el PORT de SITE a SITE
    nothing gets through to SITE from SITE
    backup job fails, client ADDRESS server ADDRESS, PORT on PORT
    PORT on ADDRESS times out from SITE
    SITE can't open anything, my address is ADDRESS
    block storage replication from SITE to SITE is slow
    is it the network? users at ADDRESS say ADDRESS is slow
    calls are choppy, can you check?
    > from: maria santos > subject: cannot connect > i am in the SITE and cannot PORT to ADDRESS can you look at this?
    ¿por qué la red ADDRESS de SITE no sale a internet?
    PORT and PORT both dead from SITE to ADDRESS
    the user on ADDRESS can't open PORT
    la aplicación en el SITE tarda mucho para los usuarios de SITE
    SITE cant acess ADDRESS on PORT
    NAME has been laggy TIME for a user in SITE, his ip is ADDRESS
    SITE is getting connection refused from the server ADDRESS on PORT
    PORT is broken
    PORT from the SITE to the SITE fails
    ADDRESS is unable to connect to ADDRESS on PORT
    el PORT va bien pero el PORT a ADDRESS se corta, es desde SITE
    could the wan be why backups from SITE to SITE take LENGTH?
    traffic flow from SITE to SITE is asymmetric
    ticket TICKET: la caja ADDRESS de SITE pierde la conexón con el PORT en ADDRESS cada LENGTH
    printing from SITE to SITE stopped working
    SITE users getting kicked out of NAME (ADDRESS)
    start a trace at SITE VPN LENGTH
    SITE and SITE are slow
    guest wifi at SITE (VPN) has no internet
    the firewall team says it's not them. SITE to ADDRESS: PORT still fails
    hola equipo, nos reportan de SITE que no pueden entrar a ADDRESS: PORT, ¿me apoyan a revisar?
    it has been slow ONSET at SITE, please trace LENGTH
    desde SITE no llegan al SITE por PORT
    i didn't change anything and SITE can't reach the SITE
    SITE to the SITE has been broken ONSET
    is the sd-wan dropping anything between ADDRESS and ADDRESS?
    se cortan las llamadas entre SITE y el SITE, es PORT
    SITE can't PORT into ADDRESS, ONSET their time
    trace SITE to the SITE and tell me if anything drops
    guest wifi at SITE (VPN, ADDRESS) has no internet
    PORT from SITE to ADDRESS has been dropping TIME
    traffic sourced from ADDRESS destined for ADDRESS is being black-holed
    PORT and PORT both fail from SITE
    ¿qué pasa con SITE? va lentísimo
    PORT sessions from SITE to SITE disconnect every LENGTH or so
    la oficina de SITE no conecta con el SITE
    is something blocking SITE from reaching ADDRESS?
    PORT (PORT) and nothing else is blocked from SITE to the SITE
    SITE inalcanzable desde SITE
    looks like nothing from ADDRESS is making it to ADDRESS
    [alert] PORT check failed: probe ADDRESS (SITE) -> ADDRESS: PORT, NUMBER consecutive timeouts
    i'm reading through the ticket now, looks like SITE has had no NAME ONSET
    the SITE isn't answering anything from SITE
    buenas, me llaman de SITE que el NAME les va lentísimo ONSET. el servidor es ADDRESS. ¿puedes echarle un ojo?
    hey, getting reports that SITE is having trouble with the NAME (ADDRESS), can you take a look? VPN
    calls from SITE drop after LENGTH
    falla el PORT en ADDRESS desde SITE
    no hay manera de llegar a SITE desde SITE
    de SITE a SITE no pasa el PORT
    ADDRESS is down
    SITE can't print
    SITE to SITE voice is one-way
    desde SITE funciona pero desde SITE no hay PORT al SITE
    SITE → SITE: PORT transfers fail
    SITE inaccesible desde SITE
    large file copies lisbon-munich stall, small ones are ok
    no hay comunicación entre ADDRESS y ADDRESS en la VPN
    el SITE no es accesible desde SITE
    access to SITE is broken for the SITE
    no me deja hacer PORT al ADDRESS
    TICKET: SITE sin acceso al servidor ADDRESS por PORT, ONSET así
    SITE va lento, ¿puedes revisarlo?
    buenas, en SITE no les va el NAME ONSET, servidor ADDRESS PORT
    the phones keep dropping calls
    phones at SITE won't register, PORT to ADDRESS gets no answer
    good morning! could you do a LENGTH trace from SITE towards SITE? it's PORT that is failing. thanks
    SITE VPN, clients can't hit PORT on ADDRESS
    our poller in SITE ADDRESS gets no PORT replies from the ups in SITE
    the SITE is dropping connections that come from SITE
    haz un trace de ADDRESS a ADDRESS xfa
    SITE VPN: ADDRESS can't connect to ADDRESS: PORT
    the app on ADDRESS is crawling for everyone in SITE
    something's off at SITE, apps are really slow in VPN
    SITE sin conexion al SITE por la VPN
    SITE is slow from here
    getting a bunch of complaints that the network is slow, can you have a look
    users in SITE getting timeouts on PORT to ADDRESS, VPN
    no service at SITE
    el servidor ADDRESS no responde desde SITE, VPN
    users in SITE report choppy calls to SITE
    incidencia TICKET: lentitud entre SITE y el SITE ONSET
    reading office to SITE, PORT, VPN
    SITE to SITE VPN, check it
    TICKET sede: SITE origen: ADDRESS destino: ADDRESS PORT descripción: el usuario no puede acceder a la NAME
    someone changed something and now the SITE is unreachable from SITE
    problemas de voz entre SITE y SITE, VPN
    en SITE no tienen red
    se entrecortan las llamadas entre SITE y SITE
    client in SITE, server in SITE, PORT, handshake never completes
    favor de revisar tráfico de ADDRESS hacia ADDRESS PORT, SITE
    hey, SITE is reporting that they can't pull up the hr portal (ADDRESS) ONSET
    i haven't changed anything, the internet is slow
    SITE and SITE both reporting slowness to SITE
    helsinki to SITE is down
    start a trace on SITE VPN
    SITE subnet ADDRESS has no access to ADDRESS
    source ip: ADDRESS dest ip: ADDRESS service: PORT SITE VPN ONSET
    SITE to SITE, voice is one-way
    la red anda lenta
    ADDRESS can't hit PORT on ADDRESS
    SITE tills can't reach ADDRESS: PORT
    SITE to the SITE is really slow TIME
    users in SITE can't reach SITE
    our SITE colleagues cannot print to the printer in SITE (ADDRESS, PORT)
    la SITE no sincroniza PORT con el SITE
    SITE is fine, but SITE can't open NAME
    could you trace VPN on SITE for me? source is ADDRESS, destination is ADDRESS.
    SITE y SITE no llegan a ADDRESS
    monitor alerts show SITE losing packets to SITE
    the SITE can't get to the SITE, mail and web are both down
    PORT to ADDRESS looks blocked for SITE, VPN. is it us or the firewall team?
    SITE clients can't reach the SITE web server ADDRESS on PORT
    PORT auth failing at SITE, VPN, about NUMBER in NUMBER attempts
    SITE is not able to access ADDRESS
    SITE -> SITE, las llamadas se cortan
    SITE no llega al SITE, mira a ver
    no tenemos internet en SITE
    ADDRESS not reachable on PORT, tested from ADDRESS
    el PORT ADDRESS no contesta a los equipos de SITE
    en SITE el PORT va bien pero el PORT a ADDRESS da timeout
    the SITE cannot reach the SITE on PORT
    los usuarios de SITE no pueden acceder a ADDRESS
    SITE can't print, print server is ADDRESS
    mail relay traffic (PORT) out of SITE towards ADDRESS is bouncing
    PORT at ADDRESS is down for SITE users
    SITE lost connectivity to the SITE TIME
    could you run a LENGTH trace at SITE on VPN?
    can you trce ADDRESS to ADDRESS PORT, the scanner isnt sending mail
    SITE -> SITE packet loss, can u check
    trondheim branch is offline
    SITE can't mount the home drives on ADDRESS
    scanners in the SITE lose their PORT sessions to ADDRESS every few mins
    el equipo ADDRESS de SITE no conecta por PORT a ADDRESS
    los teléfonos de SITE no registran contra la centralita ADDRESS (PORT)
    ¿por qué SITE no llega al SITE en la VPN?
    please run a trace: SITE, VPN, ADDRESS to ADDRESS
    PORT ADDRESS from SITE just hangs
    reboot didn't help, SITE still has no PORT
    equipo, nos reportan que en SITE no hay acceso al servidor de archivos ADDRESS por PORT
    since we pushed the policy SITE is slow, can you check?
    SITE is slow. can you verify?
    tunnels are all up but SITE still can't load NAME
    SITE y SITE van lentas ONSET
    help me find the outage
    from the user: " PORT: connect to host ADDRESS PORT: connection timed out". she's in the SITE
    something is eating our sql traffic (PORT) between SITE and the SITE
    mi ip es ADDRESS y no puedo abrir ADDRESS
    ADDRESS can't reach ADDRESS on PORT
    SITE no alcanza el servidor ADDRESS por el PORT
    hello! i have an issue with my application, can you start a trace on SITE VPN?
    PORT from SITE's lan isn't arriving at the collector ADDRESS
    SITE: NAME won't open
    no puedo entrar por PORT a ADDRESS desde SITE
    SITE pos ADDRESS is getting connection refused from ADDRESS: PORT
    we pushed a policy TIME and now SITE can't get to ADDRESS
    en SITE se entrecortan las llamadas, VPN
    la oficina de SITE no tiene acceso al SITE
    hey, SITE can't get to anything in the SITE
    where is traffic from ADDRESS to ADDRESS being dropped?
    traza el SITE VPN LENGTH
    please troubleshoot SITE VPN source ADDRESS destination ADDRESS
    PORT to the SITE works from SITE, but not from SITE
    oye, en SITE no jala el NAME, va contra ADDRESS PORT
    usuarios de SITE reportan intermitencia hacia el SITE en la VPN, favor de revisar
    madrid office can't PORT to the SITE
    SITE users can't print, print server is ADDRESS PORT
    no resuelve el PORT en SITE
    la ADDRESS no hace PORT a la ADDRESS
    falla el acceso por PORT al SITE desde SITE, VPN
    SITE to SITE, VPN, PORT is timing out
    la SITE no puede conectarse a SITE por el PORT
    the SITE office says they can't get to the SITE
    SITE <-> SITE voip, VPN, one way audio
    SITE is not reachable for anybody in SITE
    a los usuarios de SITE no les funciona el correo
    las llamadas entre SITE y SITE se escuchan entrecortadas
    la oficina de SITE no llega al SITE, puedes mirarlo?
    scanners in the SITE keep disconnecting from ADDRESS
    cambiamos el router de SITE y ahora no hay PORT
    ONSET con cortes en la SITE
    calls between SITE and SITE are really choppy, ONSET
    hey mate, SITE is getting timeouts to the SITE on VPN
    ONSET SITE no puede acceder a ADDRESS por el PORT
    lanza una traza de LENGTH en SITE, VPN
    ADDRESS times out from SITE
    we're seeing PORT retransmits on the SITE / SITE path
    PORT lookups against ADDRESS fail at SITE
    SITE can't get to the SITE, VPN
    SITE to SITE, PORT getting dropped somewhere
    lanza una traza en SITE, VPN, LENGTH
    curl to NAME fails from ADDRESS
    backup traffic from SITE to ADDRESS stopped TIME and hasn't come back
    SITE to SITE replication on PORT keeps stalling
    la SITE no tiene conexion con el SITE
    video calls between SITE and SITE are choppy, ONSET
    start a trace
    scanners in the SITE can't PORT to ADDRESS
    no hay PORT desde SITE a la ADDRESS
    SITE has no conectivity to the SITE, tunnels look up to me
    SITE to the SITE is slow
    a SITE no le llega respuesta del ADDRESS
    we can't get to SITE from SITE
    users in SITE can't open the NAME
    reading the logs, SITE can't reach SITE
    buenas tardes, en SITE no pueden entrar al NAME (ADDRESS: PORT)
    ADDRESS can't get to ADDRESS on PORT ONSET, can you look?
    users in SITE cannot reach ADDRESS PORT
    ok prove the first one, trace ADDRESS to ADDRESS PORT
    NAME is down for everybody in SITE!!
    TICKET | p2 | assigned: network caller location: SITE workstation: ADDRESS description: application shows "connection refused" when it opens ADDRESS: PORT. reboot did not help.
    people at SITE can't connect to ADDRESS on PORT
    pls trcae ADDRESS to ADDRESS prot PORT
    trace ADDRESS to ADDRESS PORT
    file copies from ADDRESS to ADDRESS are crawling
    the network is broken
    SITE, going to ADDRESS on PORT
    user at ADDRESS says ADDRESS: PORT times out. she has gone home now
    ADDRESS is dead for the whole SITE
    NAME just spins on my laptop (ADDRESS)
    src ADDRESS dst ADDRESS PORT VPN - failing
    desde SITE no llegamos a ADDRESS por el PORT
    a ADDRESS no le abre NAME
    va lentisimo de ADDRESS a ADDRESS
    bonjour, le poste ADDRESS n'arrive plus à joindre ADDRESS sur le PORT.
    in SITE geht NAME angeblich nicht.
    a filial de SITE não consegue acessar ADDRESS na PORT
    da ADDRESS non si raggiunge ADDRESS sulla PORT, puoi controllare?
    ADDRESS から ADDRESS の PORT に接続できません。
    nothing in ADDRESS gets through to ADDRESS on PORT
    SITE can't do anything on PORT towards the SITE SITE
    SITE reports that NAME is unreachable
    run a trace for it anyway, ADDRESS to ADDRESS PORT
    nobody in the SITE can load NAME
    en SITE no funciona NAME
    a user on ADDRESS gets an error page straight away from NAME
    ADDRESS: PORT is not answering for ADDRESS
    monitoring on ADDRESS shows its check of ADDRESS: PORT failing since LENGTH
    hm. trace ADDRESS to ADDRESS PORT then
    trace ADDRESS to NAME PORT
    that's the one! she's on ADDRESS and it won't let her connect to it, PORT
    nvm, it's bad on cable too. NAME takes forever and half loads from ADDRESS
    app team is blaming the wan again. prove it one way or the other: SITE to ADDRESS, PORT.
    hi its not working again
    SITE can't reach ADDRESS on PORT, pls check
    run a trace from SITE to it on PORT
    back office pc ADDRESS keeps stalling talking to NAME PORT, loads of retransmits
    hi got a lady on the phone saying it's broken again
    ok got more out of her. NAME says connection closed the second she opens it, her machine is ADDRESS
    app team swears the network is dropping SITE to ADDRESS on PORT. i doubt it. prove one of us wrong
    ADDRESS is timing out on it as we speak
    line NUMBER can't print pallet labels. the station is ADDRESS, it talks to ADDRESS on PORT and just times out. forklifts are queueing
    TICKET | p2 | category: shopfloor it location: SITE affected device: ADDRESS description: cannot open NAME since start of early shift, rebooted twice, cable swapped assigned to: network
    thats the one. ADDRESS gets nothing back from it on PORT, just hangs
    trace SITE to ADDRESS PORT VPN
    da igual, lo q falla es NAME, desde el pc ADDRESS sale conexión restablecida
    trace ADDRESS ADDRESS PORT
    trace SITE > ADDRESS PORT
    since last nights change nothing from SITE gets to SITE on PORT
    hm those ought to match. ok do a live one from SITE after all
    ticket TICKET - prioridad alta - radiología SITE: el envío de estudios a SITE (PORT) va lentísimo y se corta. sigue ocurriendo.
    paged for TICKET. med cabinet ADDRESS timing out to ADDRESS PORT, nurses are on override
    ciao, qui non funziona niente
    scusa: dal pc del pronto soccorso ADDRESS non si apre NAME, resta in caricamento
    nos ha entrado una incidencia de acceso a una aplicación
    tengo una incidencia abierta, los usuarios no llegan al servidor
    tenemos un ticket por un problema de conexión
    hay una incidencia con un servidor
    ticket from the service desk about a server that cannot be reached
    we got a ticket about a connection problem
    i have an incident open for an application
    PORT fails at SITE
    PORT is failing in SITE

- en: ["trace it (to <destination> | <port>)*", "trace that"]
  es: ["trazalo (hacia <destination> | <port>)*"]
  given: {follow_up: changed}
  examples: |
    ok trace it then
    run the same trace to ADDRESS
    can you trace that?
    prove it with live traffic
    now confirm that on the wire
    the user is trying now, capture it
    do a real test of that
    run it for real
    go on, trace it while they retry
    and what does the real traffic do?
    verify that with a live trace
    they are connecting right now, have a look
    compruébalo con tráfico real
    lanza la traza entonces
    haz la prueba de verdad, lo están intentando ahora
    fais un vrai test maintenant
    dann teste es bitte live
    testa com tráfego real
    fai una prova reale
    dann miss bitte nach, der kollege versucht es gerade.
    the user is retrying right now, trace it
    someone there is trying it now, so watch the real traffic and confirm
    right, now do a real trace for the first site, same dest and port
    now they want proof with live traffic, sigh. run it
    now test it for real
    do a live one
    run the actual trace
    ok go ahead and trace
    prove it
    let's see real packets then
    she's retrying now, watch it go through
    then measure it
    test that live please
    ahora trázalo de verdad

- en: &again
    - "check again [<site>] [<port>] [<minutes>]"
    - "check (<site> | <port>) again"
    - "(try | trace | test | run) [it] again [<port>] [<minutes>]"
    - "(recheck | retest | retry | rerun | again)"
  es: &otra-vez
    - "comprueba de nuevo [<site>] [<port>] [<minutes>]"
    - "(comprueba | prueba | traza) [<site>] (de nuevo | otra vez)"
    - "(otra vez | repite)"
  given: {follow_up: again}
  needs: traffic
  examples: |
    is it fixed?
    pushed it to SITE, retest
    i fixed the acl on SITE, check again
    the change is on SITE now, try again
    did that help?
    the change is in, does it work now?
    i pasted the lines, have another look
    done, please verify
    fix applied, test once more
    config pushed, confirm that it works
    the server team says that it's back, can you confirm?
    the provider reports the line repaired, measure again
    rule removed, redo the test
    someone changed it, see if it gets through now
    same test again please
    one more time
    how about now?
    go back to the SITE problem, is it fixed now?
    repeat the first trace
    i rolled it back, try it now
    should be sorted now, check
    ya lo he cambiado, mira ahora
    ya está arreglado, repite la prueba
    ¿funciona ya?
    dicen que está resuelto, confírmalo
    c'est corrigé, refais le test
    réessaie maintenant
    ist behoben, bitte nochmal prüfen
    nochmal
    já foi corrigido, testa de novo
    fatto, riprova adesso
    もう一度確認してください
    can we try that again?
    change is in. is it any better?
    rerun
    trace again
    vuelve a probar
    inténtalo de nuevo
    does everything work now?
    ¿se ha arreglado?
    hemos quitado la regla, ¿ahora funciona?
    run the same trace again
    sigue fallando igual
    give it another shot
    ok firewall guys pushed the fix, try it again
    ¿puedes comprobarlo otra vez?
    can you check?
    i didn't change anything, try again please
    vuelve a lanzarla
    has the problem gone away?
    compruébalo de nuevo
    SITE is still slow, can you check again?
    the tunnel is back up, can you verify?
    ¿y ahora? ¿ya va?
    ya hemos quitado la acl, vuelve a probar
    user says it's still broken
    trazar de nuevo
    can you see if it's working now
    i added the permit. does PORT from SITE to the SITE work now?
    nope, still broken
    we think it's fixed, mind checking?
    and now?
    is it working now?
    try it now
    is it still broken?
    ¿está arreglado?
    ya quité la acl, prueba de nuevo
    firewall guys say it's sorted, can you confirm?
    ok acl is fixed, check again
    no luck, still failing, can you check?
    ¿ya está solucionado?
    acabo de aplicar el cambio, mira a ver
    i applied the fix on SITE, can you verify?
    "check again"
    should be fixed now
    could you repeat the test
    pushed it. check again
    check again
    chekc again
    ya está aplicado, comprueba otra vez
    back to the first thing, someone says they fixed it. try again
    they had the wrong router. and now?
    ok run the same test one more time
    app team restarted the service, please retest
    they say it's back. confirm?
    applied, verify please
    ok, i made the edit by hand and it's active. now do a live test from ADDRESS to ADDRESS on PORT.
    provider says they swapped an optic and the line's clean. try that page from his pc again
    telco says they've replaced the faulty line card. retest on PORT
    fine, a colleague put the change in by hand. run it again pls
    entry's removed. retest
    rolled back TIME's policy change, try now
    provider says they've replaced an optic and it's clean. trust but verify
    line's been removed, retest
    a colleague pulled the deny. rerun
    rolled it back myself. redo the trace from the top of this thread
    nvm did it by hand in vmanage. go again on PORT
    retest
    retest on PORT
    go again
    run it again pls
    try that again now
    check it once more
    it should work now, try
    they say it's sorted, verify
    change is live, re-run
    acl updated. again please
    i've added the permit, test
    service restarted, see if it connects
    provider closed the ticket, confirm
    patched. is it through now?
    is it still failing?
    any better?
    did it work?
    same again
    rerun the original test
    back to the first issue, test it again
    ya está, vuelve a probar
    aplicado, verifica
    repite la traza

# With nothing to repeat, the trace asks what is meant.
- {en: *again, es: *otra-vez, given: {follow_up: again}}

- en: ["compare with <site>", "compare [it] (to | with | against) <site>"]
  es: ["compara con <site>", "comparalo con <site>"]
  given: {follow_up: compare}
  needs: traffic
  examples: |
    does it work from SITE?
    is SITE hit by the same thing?
    does SITE get through?
    try the same test from SITE
    same trace but out of SITE
    do users in SITE have this too? test it
    can SITE reach it?
    run it from SITE for comparison
    and is it broken for SITE as well?
    check whether SITE sees the same failure
    how does SITE compare?
    ¿desde SITE funciona?
    ¿a SITE le pasa lo mismo?
    haz la misma prueba desde SITE
    est-ce que ça marche depuis SITE ?
    geht es von SITE aus?
    e de SITE, funciona?
    e da SITE funziona?
    is it the same from SITE?
    e a partir de SITE, funciona?
    does SITE have the same problem?
    leave SITE aside. same test out of SITE.
    does the same thing happen from SITE? test it
    prueba desde SITE a ver
    same test out of SITE
    and from SITE, does it work?
    is SITE seeing it too?
    check from SITE as well
    try from SITE
    can you repeat that from SITE?
    is SITE affected? run it there
    prueba también desde SITE

- en: ["[and] [the] other (direction | way [round | around])", "(reverse | vice versa)"]
  es: ["[y] [en] [el] otro sentido", "[y] al reves"]
  given: {follow_up: reverse}
  examples: |
    what about the opposite direction?
    try it the other way round
    now trace it in reverse
    can the server reach the client?
    ¿y en sentido contrario?
    prueba en la otra dirección

- en: ["[what about] (any port | all ports | every port)"]
  es: ["[y] (cualquier puerto | todos los puertos)"]
  given: {follow_up: changed, widen: ports}
  examples: |
    try it without the port filter
    does it affect other ports too?
    check all the ports
    ¿pasa con todos los puertos?

- en: ["[what about] all [the] traffic"]
  es: ["[y] todo el trafico"]
  given: {follow_up: changed, widen: traffic}
  examples: |
    what about the rest of the traffic?
    trace everything from there
    drop the filters and look at all of it
    ¿y el resto del tráfico?

- en:
    - "watch [<site>] (from <source> | to <destination> | app <application> | <port> | <vpn> | <minutes>)*"
    - "watch (it | this | that) [<minutes>]"
    - "watch <source> to <destination> ([on] <port> | <vpn> | <minutes>)*"
  es:
    - "vigila [<site>] (desde <source> | hacia <destination> | app <application> | <port> | <vpn> | <minutes>)*"
    - "vigilalo [<minutes>]"
  given: {follow_up: again, watch: true}
  examples: |
    keep an eye on it LENGTH
    keep watching SITE LENGTH
    monitor ADDRESS to ADDRESS PORT LENGTH
    it only fails now and then, so keep tracing LENGTH
    sigue vigilando LENGTH
    monitoriza SITE LENGTH
    surveille SITE LENGTH
    beobachte das LENGTH
    keep an eye on SITE for the next hour, it comes and goes
    can you keep monitoring this LENGTH?
    quédate vigilando LENGTH
    monitor ADDRESS to ADDRESS for ninety minutes
    keep an eye on SITE to the SITE LENGTH
    monitorea SITE LENGTH
    let me know if it happens again
    stay on it for another LENGTH
    watch SITE VPN LENGTH
    watch it
    keep tracing LENGTH
    sigue vigilando LENGTH más porfa
    vigílalo LENGTH
    monitoriza esto LENGTH
    watch this LENGTH
    watch SITE to the SITE LENGTH
    can you keep monitoring SITE VPN LENGTH
    please watch SITE VPN LENGTH and shout if anything drops
    it's intermittent. can you watch LENGTH?
    mantén la traza LENGTH más y avísame si falla
    keep an eye on SITE VPN for the next hour
    ¿puedes monitorizar SITE los próximos LENGTH?
    keep watching LENGTH
    it comes and goes, monitor it LENGTH
    watch this LENGTH, everything else is fine
    vigila esto LENGTH
    déjalo monitoreando LENGTH
    watch SITE LENGTH
    déjalo monitoreando LENGTH por si vuelve a pasar
    vigila SITE LENGTH
    échale un ojo LENGTH por si vuelve a pasar
