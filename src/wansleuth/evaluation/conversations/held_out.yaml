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

h03:
  fault: firewall_drop
  turns:
    - trace branch host: "{branch} reports that {host} is unreachable"
    - trace other host: "does {other} have the same problem?"
    - fix: "ok so what needs changing for {branch}?"
    - writeup manager: "summarise for management"

h04:
  turns:
    - history past yesterday-15: "Sales had a video call fall apart in {past} at about three yesterday afternoon. Anything on our side?"
    - history past hours-2: "and over the last two hours?"
    - cannot: "get me the recording of that call"
    - chat: "never mind, cheers"

h05:
  fault: data_policy_drop
  turns:
    - policy branch server port: "Audit question: can hosts in {branch} talk to {server} on TCP {port}, going by the config?"
    - policy other server port: "same question for {other}"
    - policy branch server open_port: "is port {open_port} allowed from {branch} to {server}?"
    - cannot: "export all of that to Excel and mail it to the auditor"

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

h07:
  fault: acl_drop
  turns:
    - trace client server open_port: "trace {client} to {server} port {open_port}"
    - trace client server port: "oops wrong port, it's {port}"
    - explain implicit: "remind me what an implicit deny is"
    - recall: "which router was it again?"
    - fix: "fix"

h08:
  turns:
    - status other + history past yesterday: "Two things: is {other} healthy right now, and did {past} have any outages yesterday?"
    - where host + top busy: "what does {host} resolve to? also need the busiest applications in {busy}"
    - status down + cannot: "check on {down} and bounce its {color} interface if it's down"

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

h12:
  fault: firewall_drop
  traffic: false
  turns:
    - policy client server port: "We go live on Monday. Will {client} be able to open {server} on {port}/tcp?"
    - fix: "what would we have to add?"
    - cannot: "schedule that for Sunday 02:00"
    - trace client server port: "run a trace for it anyway, {client} to {server} port {port}"

h13:
  fault: connection_reset
  turns:
    - trace branch url: "Nobody in the {branch} warehouse can load {url}"
    - policy branch server port: "is anything of ours blocking {branch} to {server} on {port}?"
    - repair + trace branch url: "app team restarted the service, please retest"

h14:
  turns:
    - status down: "is {down_router} alive?"
    - history down hours-2: "when did that start? look at the past couple of hours"
    - status: "is it only them?"
    - explain TLOC: "what does TLOC stand for?"
    - cannot: "fail them over to LTE"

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

h16:
  fault: data_policy_drop
  turns:
    - trace client server port: "{server}:{port} is not answering for {client}"
    - history other yesterday: "while I have you, was {other} stable yesterday?"
    - where unknown: "and do you know an address for {unknown}?"
    - recall: "recap the original issue for me"

h17:
  turns:
    - top busy: "Why is the {color} line in {busy} maxed out?"
    - top other: "what does {other} mostly use its links for?"
    - cannot: "which employee is that? I want a name"
    - status other: "what's the latency and jitter at {other}?"

h18:
  fault: firewall_drop
  turns:
    - trace client server port + status down: "{client} to {server} on {port} is failing. Separately, someone said {down} lost a circuit, true?"
    - cannot: "who approved that firewall rule, and why?"
    - fix: "show me the lines to let it through"

h19:
  language: es
  fault: firewall_drop
  turns:
    - trace client server port: "Buenas, el equipo {client} se queda colgado al conectar con {server}:{port}"
    - trace other server port: "¿y desde {other} pasa lo mismo?"
    - fix: "dame los comandos para solucionar lo de {branch}"
    - writeup handover: "déjalo por escrito para el siguiente turno"

h20:
  language: es
  turns:
    - status down: "estado de {down}"
    - history past yesterday-15: "En {past} se quejaron de cortes ayer sobre las tres de la tarde"
    - status other: "perdón, ¿y {other} ahora mismo qué tal va?"
    - cannot: "¿cuándo vence el contrato con el operador?"

h21:
  language: es
  fault: acl_drop
  turns:
    - policy client server port: "Sin lanzar ninguna traza: ¿alguna ACL corta de {client} a {server} en el {port}?"
    - trace branch app: "en {branch} no funciona {app}"
    - recall: "explícamelo como si no supiera de redes"
    - chat: "vale, gracias"

h22:
  language: es
  turns:
    - top busy + status: "dime qué aplicaciones consumen más en {busy} y si hay sedes con problemas"
    - where app: "¿dónde está {app}?"
    - history down hours-6: "historial de {down} de las últimas 6 horas"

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

h32:
  fault: acl_drop
  turns:
    - trace branch dc port: "{branch} can't do anything on port {port} towards the {dc} data centre"
    - status dc: "hang on, is {dc} down?"
    - trace branch dc port: "ok run the same test one more time"
    - writeup handover: "notes for {ticket} please"
