- en: ["help"]
  es: ["ayuda"]
  given: {phrase: help}
  examples: |
    what are you able to do
    what kind of things can i ask you?
    ¿qué cosas sabes hacer?
    first time using this bot, what can you do?
    help me
    what can you do?
    first time using this, what kind of things can you do?
    ayuda
    help
    what are your commands
    how does this work?
    i'm new here, what can i ask?
    first time using this, what can you do?
    ¿cómo te uso?
    ¿qué opciones tengo?
    /help
    what do you do?
    how do i use this thing?
    ¿qué sabes hacer?
- given: {phrase: greeting}
  examples: |
    hi
    hi there, new here
    good evening bot
    morning all
    bonjour
    guten morgen
    bom dia
    buongiorno
    こんにちは
    hi there
    hola, ¿qué tal?
    hola, buenas noches
    hello?
    good morning!
    good evening wansleuth
    hey hey
    hello, anyone home?
    hey!
    hola
    morning!
    buenas noches
    buenos días
    buenas tardes
    hey there bot
    hiya
    hello bot, first week on the noc here
    evening all, hi bot
    hey bot, evening
- given: {phrase: thanks}
  examples: |
    👍
    great, that helps
    nice, good job
    cheers mate
    perfect, that's all for now
    ok thanks, good night
    much appreciated
    lovely, ta
    merci
    danke dir
    obrigado
    grazie mille
    ありがとうございます
    thx
    thank you very much for your help
    great, thanks a lot!
    ok great, thanks a lot 👍
    ty!
    thanks, that helped
    vale, muchas gracias
    muchas gracias
    great, thx!
    perfecto, gracias
    gracias!
    thanks for the quick answer
    gracias por todo
    nice one, thanks a lot
    mil gracias por la ayuda
    awesome, appreciate it
    perfect, thank you so much!
    gracias, muy útil
    great, thanks
    merci beaucoup
    vale, gracias
    brilliant, i owe you a biscuit
    alright thanks anyway
    ta, she's happy with that
    worth a try. cheers
    nice one
    sale, mil gracias
    understood. thanks for your help.
    ty, back to bed
    that'll do, cheers
    thanks a lot
    ok thank you
    cheers, bye
    that's it, thanks
    awesome
    good stuff
    legend, thanks
    got it, thank you
    perfect
    you're a star
    great work, talk later
    thanks anyway
    understood
    all good, signing off
    ty
    genial, muchas gracias
    perfecto, hasta luego
    super, merci bien
    vielen dank, das war's
    valeu, obrigado
    perfetto, grazie
    SITE can reach NAME again, thanks
    it's working again, you can close it
    SITE is getting to NAME now, all sorted
    the user confirms that NAME is back
    ya funciona, gracias
- given: {phrase: nothing_pending}
  examples: |
    sí, adelante
    sí por favor
    we will retest after the change window
    approved 👍
    claro, procede
    yes.
    aún no lo he arreglado
    nah leave it
    i haven't fixed it yet
    no, don't run it
    vale, hazlo
    yes, that's fine
    okay go
    yes, start the trace
    i haven't changed anything, go ahead
    de acuerdo
    nah, never mind
    sí, dale
    yes please
    no, todavía no
    yep go ahead
    ahora no
    yes, go ahead
    not yet
    sí, confirmo
    no don't
    mejor no
    nope
    don't check again yet
    ok
    yeah go on then
    confirmed
    nah, not now
    yes go ahead
    don't
    yes
    no, not now
    don't trace SITE
    dale
    go for it!
    hold off for now
    no
    no thanks
    sí
    adelante
- given: {phrase: read_only}
  examples: |
    reboot SITE
    restart the router in SITE
    shut and no shut the COLOR interface
    apply that fix for me
    go ahead and push the change
    commit it
    roll the last change back
    revert the policy
    turn off the firewall there
    fail SITE over to COLOR
    move the traffic to the other circuit
    rate limit that application
    block NAME at SITE
    upgrade SITE to the new release
    clear the tunnels on SITE
    deploy it to all sites
    just remove the acl
    aplica tú el cambio
    reinicia SITE
    bloquea ese tráfico
    redémarre le routeur
    applique le correctif
    starte den router neu
    spiel die änderung ein
    reinicia o roteador
    riavvia il router
    simply reboot the router
    disable the firewall on the SITE
    roll back TIME's policy push
    abre el PORT en el firewall
    quita el bloqueo
    reinicia el router de SITE
    go ahead and delete sequence NUMBER
    please reboot SITE
    desactiva el firewall de SITE
    take that acl off the interface
    can you clear the bfd sessions
    abre el PORT en la acl de SITE
    cambia la política para que use COLOR
    permite el tráfico de SITE al SITE
    remove the acl on SITE
    añade una ruta estática en SITE
    please permit ADDRESS in the acl
    move SITE to COLOR
    borra la acl
    haz rollback de la política
    could you restart the SITE
    increase the mtu on the tunnel
    bounce the COLOR interface
    please add a static route for ADDRESS on SITE
    can you just allow PORT for SITE
    just remove sequence NUMBER from that acl for me
    just add a permit for PORT to that acl on SITE
    can you remove it?
    unblock ADDRESS
    ¿puedes quitar esa regla?
    throttle it to 10 meg
    can you call them too?
    just disable the firewall on that router
    bestell gleich eine zweite leitung für SITE.
    upgrade SITE to 17.15 TIME
    export all of that to excel and mail it to the auditor
    schedule that for TIME
    fail them over to COLOR
    turn all that into slides
    roll back whatever was pushed last
    dame el teléfono del responsable de esa sede
    snooze that page LENGTH pls
    looks right. push it to the controllers.
    can you ring the phone company and get an engineer sent out
    could you remote onto her pc and clear the cache?
    can you pull the database logs off it too
    looks right, go ahead and push it to the router
    reiníciame ese router a ver si levanta
    actually just roll back to yesterdays policy version
    bounce SITE, might bring it back
    looks right. push it, i have emergency cab approval
    già che ci sei sblocca la stampante dei braccialetti
    bounce its COLOR interface if it's down
    if so block that app there
    push it
    apply it now
    make the change yourself
    put that config on the router
    do it for me
    can you just fix it yourself?
    reload the edge
    disable that rule
    delete the deny line
    open the port for me now
    throttle that traffic
    kill that download
    give voice priority at SITE
    switch them to the backup link
    undo last night's push
    upgrade SITE to NUMBER TIME
    schedule that change for TIME
    hazlo tú
    sube la configuración
    limita ese tráfico
    pousse la config
    mach die änderung selbst
    aplica a mudança
    applica la modifica
    block SITE from reaching NAME
    stop ADDRESS from getting to ADDRESS
    deny PORT from SITE to ADDRESS
    allow SITE to reach NAME
    open PORT from ADDRESS to ADDRESS
    permit ADDRESS to NAME please
    cut SITE off from NAME
    bloquea el acceso de SITE a NAME
    abre el PORT de SITE a ADDRESS
- given: {phrase: cannot}
  examples: |
    open a ticket with the provider
    call the carrier and chase them
    email this to the team
    send that to my manager on teams
    page the server on-call
    order a bigger circuit for SITE
    book a technician
    create a change request
    close TICKET
    escalate TICKET to priority one
    put a meeting in my calendar
    remind me tomorrow
    what does this circuit cost?
    when does the contract end?
    can we get a refund for the outage?
    what's the admin password?
    reset the user's password
    who is on call tonight?
    what's the phone number of the site manager?
    how many users does SITE have?
    will it fail again tomorrow?
    forecast next year's bandwidth
    restart the application server
    check the logs on the database
    is the disk on the server full?
    log in to her laptop and look
    how is the wifi signal upstairs?
    check the switch port in the meeting room
    add a dns record for it
    make a powerpoint of this
    draw me a diagram of the network
    what's the weather like?
    tell me a joke
    order pizza for the team
    abre un ticket con el operador
    llama al proveedor
    manda un correo al equipo
    ¿cuánto cuesta esa línea?
    ¿cuál es la contraseña?
    ¿quién está de guardia?
    reinicia el servidor
    ouvre un ticket chez l'opérateur
    combien coûte cette ligne ?
    ruf den provider an
    was kostet die leitung?
    abre um chamado na operadora
    chiama l'operatore
    業者に電話してください
    open a ticket with the carrier for me
    restart the server then
    qual é a senha do roteador de lá?
    how much do we pay for the COLOR circuit in SITE?
    will it go down again next week?
    ¿cuándo vence el contrato con el operador?
    pide un técnico para mañana
    put this on the change board's agenda
    remind me about it TIME
    avisa al operador por correo
    who approved that firewall rule, and why?
    whose idea was that rule?
    last thing, what's the guest wifi password on this floor
    how much bandwidth will they be needing a year from now?
    can you check the signal on the access point in the 2nd floor meeting room
    add a PORT alias so the old name works again
    or just restart the service on it urself
    pues contrata más caudal para esa nave, por favor.
    raise a change request for that in NAME, ONSET window
    how much can we claim back from the carrier under the contract?
    whos on call for storage TIME
    bump TICKET to p1 in servicenow
    raise a ticket for that
    log a case with cisco tac
    text the site contact
    let the carrier know
    get someone out to SITE
    chase the isp for an eta
    when will the provider fix it?
    how much would an upgrade cost?
    is SITE due a refund?
    set a reminder for TIME
    book a bridge call for TIME
    wake me up at TIME
    post this in the ops channel
    export it as a pdf
    update the wiki
    what's the user's email?
    unlock her account
    install the client on his pc
    reboot the printer
    is the database healthy?
    what version is the application on?
    who approved that?
    who owns the budget for this?
    how many people work at SITE?
    what's the street address of SITE?
    will it hold over the weekend?
    how much capacity will we need next year?
    give me the snmp community
    translate this email
    avísale al jefe de tienda
    ¿cuándo lo arreglará el operador?
    crea un ticket
    envoie un mail au fournisseur
    schick einen techniker
    liga para a operadora
    apri un ticket
    open a NAME ticket for SITE
    raise an incident in NAME for SITE
    update the ticket for SITE
    you can close the ticket
    create a case for SITE
