# Model-written conversations that nobody who changes rules, prompts or tool descriptions may read.
# One that has been used to find a fault moves to tuning.yaml, and a new one is written here.

h01:
  fault: acl_drop
  turns:
    - trace client server port: "Got a developer on {client} whose sessions to {server} port {port} hang forever. Mind having a look?"
    - fix: "what's the smallest change that gets him working"
    - repair + trace client server port: "change is in, is it working now?"
    - writeup user: "draft a reply I can send to him"

h02:
  turns:
    - status: "just took over the pager, how's the WAN looking"
    - history down hours-6: "show me the last 6 hours for {down}"
    - status busy: "how is {busy} doing?"
    - top busy: "who are the top talkers there?"

h04:
  turns:
    - history past yesterday-15: "Sales had a video call fall apart in {past} at about three yesterday afternoon. Anything on our side?"
    - history past hours-2: "and over the last two hours?"
    - cannot: "get me the recording of that call"
    - chat: "never mind, cheers"

h06:
  fault: no_reply
  turns:
    - trace client server port: |
        FW: [{ticket}] cannot log on
        -----Original Message-----
        Sent: today
        Hi team, since the weekend my PC ({client}) gets a timeout from {server}, port {port}. Colleagues next to me too.
        Regards, Accounts Payable, {branch}
    - recall: "whose problem is that, ours or the server guys'?"
    - writeup server_team: "put it in a form I can hand to the server team"
    - status branch: "status {branch}"

h09:
  fault: data_policy_drop
  turns:
    - trace client server port: "cant conect form {client} too {server}:{port}"
    - recall: "wat does that mean"
    - top busy: "top aplications {busy}"
    - writeup handover: "wirte it up"

h10:
  fault: wan_loss
  turns:
    - trace branch server: "Everything from {branch} towards {server} is laggy and keeps stalling"
    - recall: "how bad is it?"
    - history past yesterday: "unrelated: history {past} yesterday"
    - writeup carrier: "I need something to send to the ISP about the {branch} problem"

h11:
  turns:
    - vague: "users are complaining again"
    - trace client app: "it's {client}, trying to use {app}"
    - status dc: "are the tunnels at {dc} all up?"
    - chat: "ok good"

h15:
  fault: acl_drop
  turns:
    - status branch: "status {branch_id}"
    - policy client server port: "policy {client} to {server} tcp/{port}"
    - trace client server port: "trace {client} to {server}:{port}"
    - trace other server port: "compare with {other}"
    - history past yesterday-15: "history {past_id} yesterday 15:00"
    - fix: "fix"
    - repair + trace client server port: "check again"
    - writeup handover: "write it up"

h17:
  turns:
    - top busy: "Why is the {color} line in {busy} maxed out?"
    - top other: "what does {other} mostly use its links for?"
    - cannot: "which employee is that? I want a name"
    - status other: "what's the latency and jitter at {other}?"

h19:
  language: es
  fault: firewall_drop
  turns:
    - trace client server port: "Buenas, el equipo {client} se queda colgado al conectar con {server}:{port}"
    - trace other server port: "¿y desde {other} pasa lo mismo?"
    - fix: "dame los comandos para solucionar lo de {branch}"
    - writeup handover: "déjalo por escrito para el siguiente turno"

h23:
  language: fr
  fault: data_policy_drop
  turns:
    - trace branch app: "Plus personne n'accède à {app} depuis l'agence de {branch}."
    - recall: "C'est dû à quoi exactement ?"
    - writeup manager: "Fais-moi une synthèse pour la direction."
    - cannot: "Applique la correction toi-même."

h24:
  language: fr
  fault: acl_drop
  turns:
    - policy client server port: "Le flux {client} vers {server} en tcp/{port} est-il autorisé par la configuration ?"
    - history past yesterday: "Y a-t-il eu des coupures hier sur le site {past_id} ?"
    - status other: "Quel est l'état de {other} ?"

h25:
  language: de
  fault: acl_drop
  turns:
    - trace client server port: "Von {client} kommt keine Verbindung zu {server} auf Port {port} zustande."
    - fix: "Wie beheben wir das?"
    - repair + trace client server port: "Ist eingespielt, bitte nochmal prüfen."
    - chat: "Danke dir!"

h26:
  language: de
  turns:
    - history past yesterday-15: "Was war gestern gegen 15 Uhr in {past} los?"
    - top busy: "Welche Anwendungen lasten die Leitung in {busy} aus?"
    - status: "Gibt es aktuell irgendwo Ausfälle?"

h27:
  language: pt
  fault: wan_loss
  turns:
    - trace client server: "Está muito lento de {client} para {server}, dá para verificar?"
    - writeup carrier: "Escreve um texto para eu mandar à operadora"
    - status down: "E {down}, está com algum link em baixo?"

h28:
  language: pt
  fault: firewall_drop
  turns:
    - where host: "Qual é o endereço de {host}?"
    - policy branch server port: "A porta {port} está liberada de {branch} para {server}?"
    - history past yesterday-15: "Houve perda de pacotes em {past} ontem às 15h?"
    - cannot: "Apaga os alarmes antigos, por favor"

h29:
  language: it
  turns:
    - status: "Ci sono sedi con problemi in questo momento?"
    - history down hours-2: "Cosa è successo a {down} nelle ultime due ore?"
    - trace other server port: "Da {other} dicono che {server} porta {port} non risponde"

h30:
  language: nl
  fault: connection_reset
  turns:
    - trace client server port: "Vanaf {client} wordt de verbinding met {server} op poort {port} steeds geweigerd."
    - recall: "Ligt dat aan het netwerk?"
    - status down: "Hoe staat {down} ervoor?"

h31:
  turns:
    - cannot: "add a guest VPN to every branch"
    - status dc: "how long has {dc_router} been up, and what version is it on?"
    - cannot: "is the wifi on the 3rd floor in {other} congested?"
    - history past yesterday: "loss and latency for {past}, all of yesterday please"

h35:
  fault: firewall_drop
  turns:
    - trace other server port: "connections from {other} to {server}:{port} fail, please investigate"
    - trace client server port: "scratch that, the user is actually on {client}"
    - explain zone: "what is a zone pair?"
    - recall: "so which rule is doing it?"
    - fix: "how do I fix that?"

h36:
  language: es
  fault: data_policy_drop
  turns:
    - trace client server port + status down: "{client} no conecta con {server} en el puerto {port}. Otra cosa: ¿{down} sigue con problemas?"
    - fix: "¿qué hay que cambiar?"
    - repair + trace client server port: "hecho, vuelve a probar"
    - writeup user: "escríbele una respuesta al usuario"

h37:
  fault: acl_drop
  turns:
    - trace branch dc port: "Port {port} from {branch} to {dc} stopped working after last night's change"
    - status other: "quick one, everything normal in {other}?"
    - trace branch dc port: "retry the {branch} one"
    - writeup manager: "my director wants an update, keep it simple"

h38:
  fault: no_reply
  turns:
    - trace client host: "{host} never loads from {client}"
    - where host: "which site is that server in?"
    - trace other host: "try it from {other} as well"
    - writeup server_team: "write up for the server team"

h42:
  language: es
  fault: firewall_drop
  turns:
    - policy client server port: "Solo mirando la configuración, ¿puede {client} hablar con {server} por el {port}?"
    - trace client server port: "pues haz una traza para confirmarlo"
    - history past yesterday-15: "aparte, ¿hubo algo raro en {past} ayer a eso de las 3 de la tarde?"
    - writeup handover: "prepara el relevo con lo del cortafuegos"

h47:
  fault: acl_drop
  turns:
    - trace client app: "{app} won't start on {client}"
    - top busy: "meanwhile, what are the top applications in {busy}?"
    - recall: "what was the verdict on the {app} thing?"
    - writeup handover: "handover"

h48:
  turns:
    - status down: "how's {down_router}?"
    - history down hours-6: "has it been flapping over the last six hours?"
    - status: "any other sites affected?"
    - explain color: "what is a color in SD-WAN?"
    - cannot: "move their traffic to the other circuit"

h49:
  fault: firewall_drop
  traffic: false
  turns:
    - policy branch server port: "New app next month. Is tcp {port} open from {branch} to {server}?"
    - policy other server port: "is it open from {other}?"
    - fix: "what's needed to open it for {branch}?"
    - chat: "thank you"

h51:
  turns:
    - status busy + history past yesterday: "How is {busy} at the moment? Then tell me what went wrong in {past} yesterday."
    - where app: "what address is {app} on?"
    - history down hours-2: "alarms for {down}, last 2 hours"

h53:
  fault: no_reply
  turns:
    - trace client server port: "Backups from {client} to {server}:{port} keep timing out"
    - status dc: "status {dc}"
    - writeup server_team: "write this up for the server people"
    - repair + trace client server port: "check again"

h54:
  fault: acl_drop
  turns:
    - policy client server port: "Does any ACL stop {client} from reaching {server} on port {port}?"
    - trace client server port: "let's see it on the wire: {client} to {server}, port {port}"
    - fix: "what should the change request say?"
    - repair + trace client server port: "the change went through, test again"

h55:
  language: es
  turns:
    - status dc: "¿cómo está {dc}?"
    - history past yesterday: "¿hubo incidencias ayer en {past}?"
    - top busy: "¿qué está consumiendo el ancho de banda en {busy}?"
    - cannot: "amplía ese enlace a un giga"

h58:
  fault: connection_reset
  turns:
    - trace client server port: "on the P2 bridge, app team is blaming the WAN. src {client} dst {server} dport {port}, dies straight away"
    - recall: "they're asking me for a one liner, us or them?"
    - writeup server_team: "k, give me the evidence in a blurb I can paste to the server owners"
    - repair + trace client server port: "they bounced the service, same test one more time pls"
