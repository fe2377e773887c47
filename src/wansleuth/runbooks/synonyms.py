"""People's own words for the words that the shipped runbooks use.

Each row gives a runbook's word, then the words and phrases that search takes for it, in any regular inflection.
A line that ends in a comma continues on the next.
"""

SYNONYMS = {
    "en": """
        fix: solve, repair, remedy, troubleshoot
        confirm: check, verify, command, prove
        router: edge, cedge, device
        site: branch, office
        drop: discard, throw away, throw, thrown, toss, kill, eat, swallow
        block: deny, forbid, prohibit, prevent from, not let, won t let, not allow
        allow: permit, whitelist
        refuse: reject, turn away
        reset: abort, tear down, torn down, slam, kick, hang up, terminate
        hang: stall, freeze, froze, frozen, stuck, hung
        halfway: midway, partway, part way, half way
        big: large, larger, largest, bigger, biggest, huge, oversized, full size, bulky
        small: tiny, smaller
        transfer: upload, download, copy, attachment, scp, rsync, clone, sync
        slow: slower, slowly, slowdown, lag, laggy, crawl, forever, ages, unresponsive, so long, too long, a long time
        latency: ping time, round trip, response time, rtt
        millisecond: ms, msec
        loss: lose, lost, lossy, go missing, goes missing, going missing
        choppy: garbled, robotic, stutter, crackle, break up, cut out
        voice: voip, audio, phone call
        circuit: link, line, uplink, broadband, fibre, fiber, dsl
        carrier: isp, provider, telco, operator
        lte: 4g, 5g, cellular
        saturated: maxed, max out, flat out, oversubscribed, choke, clogged, at capacity, overflow
        policer: rate limit, throttle, policing
        exhausted: run out, ran out, used up, depleted
        busy: peak, rush hour
        reply: answer, respond, response, acknowledge
        silent: silence, quiet, hear nothing, nothing back, unanswered
        timeout: time out
        failover: fail over
        move: shift, reroute, divert, steer, switch over, switch to, end up
        preferred: primary, intended
        backup: secondary, standby
        violate: breach, exceed, out of spec, out of tolerance, out of policy, noncompliant,
            not compliant, non compliant, not meet
        poor: degraded, brownout
        missing: vanish, disappear, absent, gone, withdrawn, lack
        isolated: cut off, offline, stranded, dropped off, fell off, fallen off, went dark, gone dark
        overlay: fabric
        flap: up and down, unstable
        loop: circle, circular, ping pong, back and forth, round and round
        ttl: hop limit, hop count, time to live
        prefix: subnet
        advertise: announce, propagate
        arp: who has request, layer 2 address, l2 address, hardware address, address resolution
        blackhole: black hole
        nat: natted, natting, pat, untranslated, masquerade
        browse: surf
        website: web site, web page, webpage
        malware: virus, antivirus, ransomware, trojan
        encrypt: decrypt, crypto, cipher, esp
        firewall: fw
        capture: pick up, record
        empty: blank
        unknown: unfamiliar, unrecognized, unrecognised, unexplained, never heard, never seen, strange, weird, odd,
            obscure, cryptic, mysterious, familiar, recognize, recognise
        tac: cisco support
        unreachable: no path, cannot reach, can t reach, can t get to
        nwpi: path insight
        crc: crcs
        rst: rsts
        sla: service level
        acl: acls, access control list
        color: colour
        license: licence
        neighbor: neighbour
        centralized: centralised, central
        localized: localised
    """,
    "es": """
        solucion: solucionar, arreglar, corregir, corrijo, reparar, resuelvo
        confirmar: comprobar, compruebo, verificar, revisar, comando
        router: edge, cedge, enrutador
        sede: sitio, sucursal, delegacion, oficina
        descarta: tira, tiran, tirando, dropea
        bloquea: denegar, deniega, impide, prohibe, no deja, no permite
        rechaza: rehusa
        reset: resetea, aborta
        cierra: cerrar
        cuelga: colgado, congela, atasca, a medias
        grande: gordo, enorme, pesado
        transferencia: transferir, descarga, adjunto, copiar
        archivo: fichero
        lento: lentisimo, lag, eternidad, a pedales, despacio, ralentiza, tarda mucho, tarda demasiado
        retardo: retraso, demora
        milisegundos: ms
        perdida: pierde, perder, perdiendo, loss
        entrecortada: robotica, a trompicones, a saltos, metalica
        voz: voip, audio, llamadas
        enlace: linea, circuito, fibra, adsl
        operador: operadora, proveedor, isp, carrier
        lte: 4g, 5g
        saturado: saturacion, a tope, colapsa, al maximo
        responde: respuesta, contesta
        timeout: time out, tiempo de espera
        vuelta: vuelve, retorno, regresa
        camino: trayecto
        inalcanzable: inaccesible, no alcanza
        preferido: principal, primario, habitual, preferente
        respaldo: backup, secundario, copia de seguridad
        desvio: desviar, movio, mueve, se ha ido, se fue
        incumple: incumplimiento, viola, violacion, no cumple
        falta: desaparece, desaparecido, ausente
        aislada: incomunicada, sin conexion, desconectada
        caido: cae, caen, caer, cayo, cayeron, caida, down, abajo
        inestable: flap, flapea, sube y baja
        bucle: loop, lazo, circulos, dando vueltas, dan vueltas, da vueltas, rebota
        prefijo: subred
        anunciar: publicar, propagar
        nat: pat, natear, nateo
        malware: virus, antivirus
        cifrado: descifrar, encriptar, desencriptar, crypto
        firewall: cortafuegos, fw
        traza: trace, rastreo
        vacia: en blanco
        desconocido: raro, extrano, inexplicable, no conozco, no reconozco
        tac: soporte de cisco
        nwpi: path insight
        sla: nivel de servicio
        acl: acls, lista de control de acceso
    """,
}
