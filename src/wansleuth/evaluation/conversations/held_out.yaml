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

n02:
  language: en
  fault: wan_loss
  turns:
    - vague: "Hi, service desk here. Getting a lot of calls that everything is crawling"
    - trace branch app: "Sorry, got more from the charge nurse. It's {app}, and they're all at {branch}"
    - recall: "I'm not a network person, what does that actually mean?"
    - writeup user: "Could you word a short reply I can send back to her?"
    - chat: "Lovely, thank you"

n03:
  language: en
  turns:
    - status: "just took the pager. anything on fire?"
    - status down: "more on {down} pls"
    - explain BFD: "remind me what bfd is, its been a long week"
    - cannot: "bounce the {color} interface on {down_router}"

n05:
  language: en
  turns:
    - top busy: "radiologists at {busy} moaning again. whats eating the link"
    - cannot: "throttle {hog} to 10 meg until 6pm"
    - history busy hours-2: "figured. how has that site looked over the past couple hours"
    - status other: "unrelated, {other} ok rn?"

n06:
  language: en
  fault: connection_reset
  turns:
    - trace client server port: "FW: {ticket} | P2 | Dept: Pathology | Site: {branch} | Summary: analyser results not crossing to LIS | Source {client} | Target {server}:{port} | Error: socket closed unexpectedly | Tried: restarted middleware x2, still failing"
    - recall: "so is it us or them"
    - writeup server_team: "put that in a note for the folks who own the box, with the evidence"
    - cannot: "can u restart the listener service on it meanwhile"

n08:
  language: en
  fault: data_policy_drop
  turns:
    - where host: "whats {host} resolve to"
    - trace client host port: "{client} cant hit it on {port}"
    - trace other host port: "try from {other}"
    - fix: "right so just {branch}. how do we unblock them"
    - writeup manager: "my director is asking. 3 lines, no acronyms"

n09:
  language: en
  fault: no_reply
  turns:
    - trace branch url: "ward clerks at {branch} say {url} just spins and then times out"
    - status dc: "is {dc} itself healthy?"
    - recall: "remind me where the trace said the packets got to"
    - writeup server_team + writeup user: "need two msgs, one for the server admins and one for the ward clerks"

n11:
  language: en
  turns:
    - where unknown: "biomed vendor keeps going on about {unknown}. any idea where that lives?"
    - where app: "hm. what about {app}, which ip is that on"
    - policy other server open_port: "on paper would {other} be allowed to talk to {server} port {open_port}? nothing's installed yet so no point tracing"
    - cannot: "also their tech needs a guest wifi code for the day"

n12:
  language: en
  fault: wan_loss
  turns:
    - trace client_net server port: "whole of {client_net} (ED workstations) seeing stalls + retransmits to {server}:{port}, vpn {vpn}"
    - history branch hours-2: "pull last 2h for {branch}"
    - writeup carrier: "draft something for the ISP noc, they'll want numbers"
    - cannot: "email it to them and cc me"
    - repair + trace client_net server port: "provider swapped an optic and says its clean now. verify"

n14:
  language: en
  fault: firewall_drop
  turns:
    - trace client app: "Caller is a pharmacist, PC is {client}, says {app} wont load. Email and intranet fine. I've already had her reboot"
    - cannot: "she's also managed to lock her AD account trying, can you unlock it"
    - fix: "ok ill do that one. what does the network team need to change to stop the block?"
    - writeup user: "and something i can tell her while she waits pls"

n15:
  language: en
  turns:
    - status: "I have the bed management call in ten minutes. Are all of our hospitals connected?"
    - cannot: "When will the carrier have that circuit repaired?"
    - history past yesterday: "Separately, I was asked how {past} did yesterday."
    - top busy: "Last one. What is taking up all the capacity at {busy}?"

n17:
  language: en
  fault: no_reply
  turns:
    - vague: "its down again"
    - trace client server port: "sry. {client} -> {server} port {port}, hangs on connect"
    - trace client server open_port: "does {open_port} answer from there"
    - trace other server port: "now {other} to that server on the original port"
    - writeup handover: "write up where we got to, Marcus takes over in 10"

n18:
  language: en
  turns:
    - status busy: "{busy_router} health"
    - top busy: "top talkers"
    - top other: "same for {other_id}"
    - cannot: "will {busy} run out of bandwidth next year once we add digital pathology?"

n19:
  language: en
  fault: connection_reset
  turns:
    - trace client url + status branch: "theatre PC {client} gets ERR_CONNECTION_RESET on {url}. can you trace that, and also tell me if the {branch} site is healthy in general"
    - explain RST: "what does RST stand for"
    - writeup server_team: "apps team insist its the network. give me something to send their server guys"
    - repair + trace client url: "lol they found a crashed service and restarted it. check agian"

n21:
  language: en
  turns:
    - history past yesterday: "closing out {ticket}: 'Outpatients at {past} reported slowness yesterday, no time given, no complaints since.' anything in the data for that day?"
    - history past hours-2: "clean for the last 2 hours?"
    - cannot: "great, mark the ticket resolved"
    - explain jitter: "btw ppl keep saying jitter, what is that exactly"
    - chat: "cheers"

n22:
  language: en
  fault: wan_loss
  turns:
    - trace branch host port: "image transfers {branch} to {host} on {port} keep stalling, stroke team is waiting on a scan"
    - top branch: "is somthing hogging the pipe there?"
    - cannot: "force their traffic onto the other circuit"
    - writeup carrier + writeup manager: "fine. i need text for the telco ticket, plus a short update for the duty manager"

n23:
  language: en
  fault: firewall_drop
  turns:
    - trace client server open_port: "can you test {client} to {server} on {open_port}"
    - trace client server port: "oh the vendor doc was out of date, its {port} not {open_port}"
    - where host: "side q, what ip do we have for {host}"
    - fix: "back to the drop. which rule needs touching and how"
    - repair + trace client server port: "secops added the permit, good now?"
    - chat: "nice one"

n24:
  language: es
  fault: acl_drop
  turns:
    - trace branch app: "Buenas, llaman de urgencias de {branch}: no les abre {app} desde hace un rato y están admitiendo en papel"
    - recall: "me lo explicas en cristiano?"
    - fix: "y qué habría que tocar para que pase"
    - repair + trace branch app: "ya han quitado la regla los de redes, prueba otra vez"
    - writeup user: "hazme un mensajito para avisar a la enfermera que llamó"

n25:
  language: es
  turns:
    - status: "entro de guardia, cómo está la red?"
    - status down: "dame detalle de {down}"
    - cannot: "reinicia {down_router} a ver si levanta"
    - top busy + history past yesterday: "vale. qué se está comiendo el enlace en {busy}? y cómo estuvo {past} ayer?"

n26:
  language: es
  fault: no_reply
  turns:
    - vague: "oigan no jala nada, ayuda"
    - trace client server port: "es el equipo de laboratorio {client}, no conecta con {server} puerto {port}"
    - trace client server open_port: "y por el {open_port}?"
    - writeup server_team: "ármame un texto para los de servidores con lo del {port} porfa"
    - chat: "mil gracias"

n27:
  language: es
  fault: data_policy_drop
  turns:
    - where app: "en q ip está {app}?"
    - policy client server port: "sin lanzar traza, según la config {client} tiene permitido llegar a {server} por el {port}?"
    - fix: "propón el cambio para permitirlo"
    - cannot: "aplícalo tú que estoy con el móvil"

n29:
  language: es
  turns:
    - history other yesterday-15: "Buenos días. Desde dirección médica preguntan si hubo cortes en {other} ayer hacia las tres de la tarde."
    - history past yesterday-15: "Perdón, me he equivocado de centro: era {past}."
    - status past: "¿Y ahora mismo cómo está?"
    - cannot: "¿Cuánto nos costaría contratar una línea más para ese hospital?"

n30:
  language: fr
  fault: firewall_drop
  turns:
    - trace client_net server port: "les postes de la réa ({client_net}) n'arrivent plus à joindre {server} sur le {port}"
    - trace other server port: "et depuis {other} ça passe ? teste stp"
    - fix: "bon, on corrige comment pour la réa"
    - writeup manager: "fais-moi un point pour le directeur de garde, sans jargon"

n31:
  language: fr
  turns:
    - chat: "Bonjour tout le monde"
    - status busy + top busy: "quel est l'état de {busy}, et quelles applis consomment le plus là-bas ?"
    - where unknown: "rien à voir mais {unknown} c'est quelle adresse ?"
    - cannot: "tu peux réinitialiser le mot de passe VPN du Dr Morel ?"

n32:
  language: pt
  fault: connection_reset
  turns:
    - trace client host port: "pessoal, a estação da UTI {client} tá tomando conexão recusada em {host} porta {port}"
    - recall: "então é rede ou não é? resume aí"
    - writeup server_team: "monta um texto pro time de servidores"
    - repair + trace client host port: "eles corrigiram o serviço, testa de novo pfv"

n33:
  language: pt
  turns:
    - status down: "Boa noite, recebi um alarme do site {down_id}. Como é que está?"
    - history down hours-2: "e o que aconteceu lá nas últimas duas horas?"
    - explain TLOC: "o que quer dizer TLOC"
    - cannot: "abre um ticket na operadora por mim"
    - chat: "ok, obrigada"

n34:
  language: de
  fault: data_policy_drop
  turns:
    - trace branch url: "Station 4 in {branch} kommt nicht auf {url}, die Visite steht"
    - recall: "woran liegts, in einem Satz?"
    - fix: "was müssten wir an der Policy ändern"
    - writeup handover + cannot: "schreib mir die Übergabe für den Frühdienst und stell das Diensttelefon auf Jonas um"

n35:
  language: de
  turns:
    - status: "Moin, gibts gerade irgendwo Störungen im WAN?"
    - where host: "welche IP hat eigtl {host}"
    - policy other server open_port: "dürfte {other} laut Konfig auf {server} Port {open_port}? bitte kein Trace"
    - history past yesterday-15: "und war gestern gegen 15 Uhr was in {past}?"

p01:
  fault: acl_drop
  turns:
    - trace client server port: "teller pc {client} timing out to {server} tcp/{port}, queue building at the counter"
    - fix: "ok whats the smallest change that lets it thru"
    - cannot: "looks right, push it"
    - repair + trace client server port: "nvm did it myself under an emergency change. go again"
    - writeup handover: "few lines for the night shift pls, im off in 10"

p02:
  fault: wan_loss
  turns:
    - vague: "Hi, service desk here. Lots of people ringing to say everything is sluggish, I don't have more than that yet"
    - trace branch app: "Got one of them back on the phone. They're at {branch} and it's {app} that keeps freezing"
    - recall: "Sorry, I'm first line, most of that went over my head. What did you actually find?"
    - writeup user: "Could you word something I can send to the lady who called?"

p03:
  turns:
    - status: "morning. anything on fire?"
    - status down: "zoom in on {down}"
    - explain BFD: "new grad next to me is asking what BFD is"
    - cannot: "raise a case with the telco for that {color} circuit"

p05:
  fault: connection_reset
  turns:
    - trace client host port: |-
        {ticket} | P2 | Assigned: Network Ops
        Summary: loan origination client disconnects on launch
        Workstation: {client}
        Target: {host}, port {port}
        Steps taken: rebooted PC, cleared cache, still failing
    - recall: "so is that us or them"
    - writeup server_team: "draft smth for the ppl who own that box, with the evidence"
    - chat: "ta"

p06:
  turns:
    - top busy: "whos eating the pipe at {busy}"
    - cannot: "throttle {hog} to 2 meg there"
    - history busy hours-2: "fine. how has that site looked over the past 2h"

p07:
  turns:
    - history past yesterday-15: "The manager at {past} tells me card terminals were dropping at about 3pm yesterday. Do we have anything that backs that up?"
    - status past: "And are they all right at the moment?"
    - cannot: "How much can we claim back from the provider in service credits?"
    - chat: "Understood, thank you for your help."

p08:
  fault: data_policy_drop
  turns:
    - trace other server port: "trace {other} -> {server}:{port}"
    - trace branch server port: "ugh wrong site, i meant {branch}"
    - recall + fix: "why is it dropping and how do we unblock it"
    - repair + trace branch server port: "Priya pulled that sequence out and reactivated the policy. retest"

p09:
  fault: no_reply
  turns:
    - where host: "whats {host} resolve to"
    - trace client host port: "{client} just hangs connecting to it on {port}"
    - trace client host open_port: "try {open_port} from the same pc"
    - cannot: "can u ssh on to the server and restart the service"

p10:
  turns:
    - where unknown: "caller keeps mentioning something called {unknown}, any idea where that lives?"
    - where app: "hm ok she now says its {app}. where's that hosted"
    - status dc: "is {dc} healthy"
    - cannot: "she's also locked out of AD, can you reset her pw while we're here"

p11:
  fault: acl_drop
  turns:
    - trace client_net server port: "nothing in {client_net} gets to {server} on {port} since last nights change window. vpn {vpn}"
    - trace other server port: "does it work from {other}? test it"
    - fix: "back to the broken one - propose a fix"
    - writeup manager: "head of ops wants an update, 3 sentences, no acronyms"

p12:
  fault: wan_loss
  turns:
    - trace branch dc: "{branch} to {dc} is awful right now, sessions stalling all over the place"
    - history branch hours-2: "pull up the last couple hours for the branch"
    - writeup carrier: "need text to paste in the ISP portal about the loss you traced"
    - repair + trace branch dc: "provider says they've swapped the faulty optic. rerun it"

p14:
  fault: firewall_drop
  turns:
    - trace branch url: "FW: FW: urgent!! >> Good morning, none of us at {branch} can open {url}, it spins and then says the site can't be reached. We have customers waiting. Regards, Denise"
    - fix: "Is there something the network team could change to let it through? Just so I can put it in the escalation"
    - writeup user: "and a reply for Denise please, nothing techy"
    - cannot: "Can you move {ticket} to the security queue"

p16:
  fault: data_policy_drop
  turns:
    - policy client server port: "would our current policy let {client} talk to {server} on tcp {port}? app isnt live yet so theres nothing to trace"
    - policy client server open_port: "what about {open_port}"
    - fix: "ok so what has to change to get {port} allowed"
    - cannot: "schedule that for saturday 02:00"

p17:
  fault: no_reply
  turns:
    - trace branch app: "{app} not loadign for anyone in {branch}"
    - recall: "tldr?"
    - writeup server_team + writeup manager: "write one note for the server guys and a seperate short one for my boss"
    - repair + trace branch app: "they found the listener was hung and restarted it, chk again"

p18:
  turns:
    - history past yesterday: "doing the daily report. how did {past} behave yesterday"
    - history other yesterday: "{other} too"
    - history past yesterday-15: "go back to the first one and narrow it to around 15:00"
    - cannot: "whats the chance it happens again on friday, its payroll day"

p19:
  fault: connection_reset
  turns:
    - trace client server open_port: "pls trace src {client} dst {server} dport {open_port}"
    - trace client server port: "sry misread the ticket, port is {port}"
    - explain RST: "what does RST stand for"
    - writeup handover: "log this up for whoever takes the pager after me"

p20:
  turns:
    - status: "I'm going into the exec briefing in five minutes. Are all our branches up?"
    - status down: "Tell me more about {down}. Can they still serve customers?"
    - cannot: "What would it cost to put a third line in there?"

p21:
  fault: acl_drop
  turns:
    - vague: "its broken again"
    - trace client app: "{client}, cant get into {app}"
    - status down: "unrelated, someones asking in the other room, is {down} ok?"
    - fix: "anyway that acl you found. how do i get round it properly"
    - repair + trace client app: "entry removed. same test as before pls"

p22:
  fault: wan_loss
  turns:
    - trace client server port: "[ALERT] synthetic check DEGRADED src={client} dst={server} proto=tcp port={port} retransmits=high state=ongoing  <- can you look"
    - top branch: "are they just maxing the link? show top talkers for that branch"
    - writeup carrier: "ok put together the loss complaint for the circuit provider"
    - cannot: "now email it to their noc"

p23:
  turns:
    - explain OMP: "Week two on the helpdesk and people in here keep saying OMP. What is it?"
    - explain DSCP: "and DSCP?"
    - cannot: "Also the guest wifi in the {other} lobby needs a new passcode, can you do that?"
    - chat: "No worries, thanks anyway :)"

p24:
  fault: firewall_drop
  turns:
    - trace branch server port + status dc: "{branch} cant reach {server} port {port}, trace it, and give me the state of {dc} while youre at it"
    - recall: "walk me thru why it fails again, i was on the bridge"
    - cannot: "just switch the firewall off on {branch_router} for 10 min"
    - fix: "yeah fair. suggest a narrow rule then"

p26:
  fault: data_policy_drop
  turns:
    - trace branch host port: "{other} is fine, no need to look there. its site {branch_id} that cant connect to {host} on {port}"
    - trace branch host port: "havent touched anything yet but run it once more, want to be sure"
    - fix + writeup handover: "give me the remediation plus a shift handoff note"

p27:
  turns:
    - status down: "pager just went: {down_router} tunnel down, color {color}. what state is it in"
    - history down hours-2: "when did it go? show last 2 hrs"
    - status: "anyone else affected, estate wide?"
    - cannot: "ack the page and silence it til 6"

p28:
  fault: no_reply
  turns:
    - trace client url: "User on {client} gets ERR_CONNECTION_TIMED_OUT at {url}. Ref {ticket}. Internet works for him."
    - policy client server port: "do any of our rules block {client} to {server} on {port}? just read the config"
    - writeup server_team: "Right, I'm passing it to the Wintel server team. What should I write?"
    - writeup user: "one for the user as well"

p29:
  fault: connection_reset
  turns:
    - trace branch app: "Regional operations here. Staff in {branch} are being thrown out of {app} the moment they connect. Could someone investigate, please?"
    - recall: "In plain English, please. Is the network to blame?"
    - writeup manager: "I need a short summary that I can forward to the COO."
    - cannot: "Please set up a call with the application vendor for four o'clock."

p31:
  fault: acl_drop
  turns:
    - trace client server port: "{server}:{port} unreachable from ATM {client}"
    - trace client server open_port: "is {open_port} dead too? trace"
    - where unknown: "btw atm logs mention {unknown}, got an address for that?"
    - repair + trace client server port: "rolled back this mornings acl change. retry on {port}"
    - chat: "legend"

p32:
  language: es
  fault: acl_drop
  turns:
    - trace branch app: "buenas, en la oficina de {branch} no les entra {app} y tienen cola en caja"
    - fix: "qué habría que tocar para que pase?"
    - cannot: "dale, aplícalo tú"
    - repair + trace branch app: "ya quité la regla a mano, prueba otra vez"

p33:
  language: es
  turns:
    - status: "cómo amaneció la red?"
    - status down: "y {down}, q le pasa"
    - explain TLOC: "perdón la ignorancia, qué es un TLOC"
    - cannot: "ábrele un ticket al operador porfa"

p34:
  language: es
  fault: wan_loss
  turns:
    - vague: "va todo lentísimo, no sé qué pasa"
    - trace client server port: "es desde el equipo {client} contra {server}, puerto {port}"
    - recall: "explícamelo en cristiano que soy de soporte"
    - writeup carrier: "redáctame la reclamación para el proveedor de la línea"

p35:
  language: es
  turns:
    - history past yesterday-15: "La directora de {past} dice que ayer sobre las tres de la tarde se cortaba todo. ¿Consta algo?"
    - status past + top busy: "¿Y ahora mismo están bien? Aparte, ¿qué está consumiendo el enlace de {busy}?"
    - cannot: "¿Cuánto nos costaría duplicar ese ancho de banda?"
    - chat: "De acuerdo, muchas gracias."

p36:
  language: es
  fault: firewall_drop
  turns:
    - policy other server port: "sin lanzar traza, la config permite {other} hacia {server} por el {port}?"
    - policy branch server port: "me equivoqué de sede, era {branch}"
    - fix: "proponme el cambio para abrirlo"

p37:
  language: es
  fault: connection_reset
  turns:
    - trace client url: |-
        {ticket} - Prioridad alta
        Puesto: {client}
        Descripción: al abrir {url} sale "se ha restablecido la conexión". Sigue ocurriendo.
    - where host: "una duda, qué ip tiene {host}?"
    - writeup server_team: "prepara un texto para los de servidores con lo que viste en la traza"
    - writeup user: "y otro sencillito para el usuario"

p38:
  language: es
  fault: data_policy_drop
  turns:
    - trace client_net server port: "la red {client_net} no llega a {server} tcp {port}, miralo xfa"
    - trace other server port: "haz la misma prueba desde {other}"
    - history branch hours-2: "como ha estado {branch} las ultimas dos horas"
    - writeup handover: "dejame la nota de relevo pal turno de noche"

p39:
  language: fr
  fault: firewall_drop
  turns:
    - trace branch host port: "salut, l'agence {branch} n'arrive plus à joindre {host} sur le port {port}"
    - recall + fix: "pourquoi ça bloque, et tu proposes quoi comme correctif ?"
    - repair + trace branch host port: "c'est bon, règle corrigée de notre côté. relance stp"
    - writeup manager: "fais-moi un petit récap à envoyer à la direction"

p40:
  language: fr
  turns:
    - top busy: "qu'est-ce qui bouffe la bande passante à {busy} ?"
    - cannot: "tu peux couper {hog} jusqu'à 18h ?"
    - history past yesterday: "tant pis. autre sujet : ça a donné quoi hier à {past} ?"
    - chat: "nickel merci"

p41:
  language: pt
  fault: no_reply
  turns:
    - trace client app: "pessoal, a máquina {client} não abre o {app}, fica só carregando"
    - recall: "não entendi, o problema é na rede ou no servidor?"
    - cannot: "consegue reiniciar o servidor pra mim?"
    - writeup server_team: "então escreve uma msg pra equipe de servidores pfv"

p42:
  language: pt
  turns:
    - status down: "bom dia, qual a situação da agência {down}?"
    - history down hours-2: "e nas últimas duas horas, como ficou?"
    - explain BFD + where unknown: "o que é BFD? e vc sabe o IP de {unknown}?"

p43:
  language: de
  fault: data_policy_drop
  turns:
    - policy client server port: "Darf {client} laut Konfiguration auf {server} Port {port}? Bitte kein Trace."
    - trace client server port: "ok, jetzt doch mal live nachmessen"
    - fix: "was müssten wir ändern, damit das durchgeht?"
    - writeup handover: "schreib mir noch die Übergabe für die Spätschicht"

p44:
  language: de
  turns:
    - status: "Moin, gibt's gerade irgendwo Störungen im Netz?"
    - top busy: "wer macht in {busy} die Leitung dicht"
    - where app: "andere Frage: wo läuft eigentlich {app}, welche IP?"
    - cannot: "kannst du mein VPN-Passwort zurücksetzen"

p45:
  language: it
  fault: wan_loss
  turns:
    - trace branch dc: "dalla filiale {branch} verso {dc} va tutto a singhiozzo, puoi controllare?"
    - status other: "{other} invece com'è messa?"
    - writeup carrier: "preparami la segnalazione per l'operatore sulle perdite di {branch}"
    - chat: "grazie mille"

p46:
  language: it
  fault: acl_drop
  turns:
    - vague: "Buongiorno, qui non funziona niente"
    - trace branch url: "Scusate: siamo la filiale di {branch}, non si apre {url}"
    - explain ACL: "Che cosa vuol dire ACL?"
    - fix: "E come si potrebbe sbloccare?"
    - writeup user: "Mi scrivi due righe semplici per il collega allo sportello che l'ha segnalato?"
