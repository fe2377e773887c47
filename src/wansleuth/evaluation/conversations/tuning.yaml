# Model-written conversations that may be read while rules, prompts and tool descriptions are changed.
# Each turn is `meaning: words`. docs/evaluation.md lists the meanings and the slots.

ssh-to-fix:
  fault: acl_drop
  turns:
    - trace client server port: "{client} can't get to {server} on {port} since this morning, can you look?"
    - recall: "why?"
    - fix: "ok what do I type to fix it"
    - repair + trace client server port: "pushed it. check again"
    - writeup handover: "write it up for the day shift"

morning-round:
  turns:
    - status: "morning. anything down?"
    - status down: "what exactly is wrong at {down}?"
    - history down hours-2: "what happened there in the last 2 hours"
    - status other: "and is {other} ok?"
    - chat: "great, thanks"

compare-keeps-the-fault:
  fault: data_policy_drop
  turns:
    - trace branch server port: "Users in {branch} cannot reach {server} port {port}"
    - trace other server port: "compare with {other}"
    - trace branch server port: "check again"
    - writeup handover: "write it up"

slow-yesterday:
  turns:
    - history past yesterday-15: "{past} was really slow yesterday around 3pm, what was going on?"
    - status past: "is it fine now?"
    - history other yesterday-15: "did {other} see the same thing at that time?"
    - cannot: "open a ticket with the carrier for me"

read-only-please:
  fault: acl_drop
  turns:
    - policy client server port: "Don't trace, just read the policy: is tcp/{port} allowed from {client} to {server}?"
    - policy client server open_port: "and {open_port}?"
    - trace client server port: "ok prove the first one, trace {client} to {server} port {port}"
    - fix: "fix"

app-by-name:
  fault: firewall_drop
  turns:
    - trace branch app: "{app} is down for everybody in {branch}!!"
    - where app: "where is {app} anyway?"
    - recall: "no jargon please, what's broken?"
    - writeup manager: "give me two lines for my boss"

pasted-ticket:
  fault: connection_reset
  turns:
    - trace client server port: |
        {ticket} | P2 | Assigned: Network
        Caller location: {branch}
        Workstation: {client}
        Description: application shows "connection refused" when it opens {server}:{port}. Reboot did not help.
    - recall: "so is it the network or not"
    - writeup server_team: "write that up for the server team"

who-fills-the-link:
  turns:
    - top busy: "what's eating the bandwidth in {busy}?"
    - status busy: "how are the circuits there?"
    - cannot: "throttle it to 10 meg"
    - status: "which sites have trouble?"

two-at-once:
  fault: acl_drop
  turns:
    - status down + top busy: "is {down} up, and what are the top apps at {busy}?"
    - trace client server port + status other: "trace {client} to {server}:{port} and also tell me if {other} is healthy"
    - fix + writeup handover: "give me the fix and a handover note"

wrong-site-first:
  fault: data_policy_drop
  turns:
    - trace other server port: "people at {other} can't connect to {server} on port {port}"
    - trace branch server port: "sorry, I meant {branch}, not {other}"
    - explain policy: "what's a data policy?"
    - fix: "how do we fix it?"

thumbs:
  fault: acl_drop
  turns:
    - trace client server port: "pls trcae {client} to {server} prot {port}"
    - status down: "stauts {down}"
    - history past yesterday: "waht happend at {past} yestrday"
    - trace client server port: "chekc again"

commands-only:
  fault: firewall_drop
  turns:
    - status: "status"
    - history past yesterday-15: "history {past} yesterday 15:00"
    - top busy: "top {busy}"
    - where host: "where is {host}"
    - policy client server port: "policy {client} to {server} tcp/{port}"
    - trace client server port: "trace {client} to {server} tcp/{port}"
    - fix: "fix"
    - writeup user: "write up for the user"

lossy-path:
  fault: wan_loss
  turns:
    - trace client server: "file copies from {client} to {server} are crawling"
    - explain BFD: "what is BFD?"
    - writeup carrier: "write up for the carrier"
    - cannot: "can you call them too?"

nothing-wrong:
  turns:
    - vague: "the network is broken"
    - trace branch server port: "{branch}, going to {server} on {port}"
    - recall: "are you sure? what did you actually see"
    - status dc: "cpu on {dc_router}?"

nobody-is-trying:
  fault: acl_drop
  traffic: false
  turns:
    - trace client server port: "user at {client} says {server}:{port} times out. She has gone home now"
    - policy client server port: "would the config let it through?"
    - fix: "what change would allow it?"

server-named-first:
  fault: no_reply
  turns:
    - trace branch server: "{server} is dead for the whole {branch} office"
    - trace other server: "is it the same from {other}?"
    - status dc: "is the {dc} site itself up?"
    - cannot: "restart the server then"

url-in-a-browser:
  fault: data_policy_drop
  turns:
    - trace client url: "{url} just spins on my laptop ({client})"
    - trace client server open_port: "what about port {open_port} on the same box?"
    - where unknown: "where is {unknown}?"

late-joiner:
  fault: firewall_drop
  turns:
    - trace client server port: "src {client} dst {server} dport {port} vpn {vpn} - failing"
    - history branch hours-6: "any alarms at {branch} in the past 6 hours?"
    - recall: "just joined, what did you find?"
    - cannot: "just disable the firewall on that router"
    - writeup handover: "handover please, ticket is {ticket}"

sede-sin-acceso:
  language: es
  fault: acl_drop
  turns:
    - trace branch server port: "Desde {branch} no llegamos a {server} por el puerto {port}"
    - recall: "¿por qué?"
    - fix: "¿cómo lo arreglo?"
    - repair + trace branch server port: "ya está aplicado, comprueba otra vez"

ronda-de-guardia:
  language: es
  turns:
    - status: "¿hay algo caído?"
    - status down: "¿cómo está {down}?"
    - history past yesterday-15: "¿qué pasó ayer a las 15:00 en {past}?"
    - top busy: "¿quién está saturando el enlace de {busy}?"
    - cannot: "reinicia el router de {down}"

permitido-o-no:
  language: es
  fault: data_policy_drop
  turns:
    - policy branch server port: "¿está permitido el puerto {port} de {branch} a {server}?"
    - where host: "¿qué IP tiene {host}?"
    - trace client host: "a {client} no le abre {host}"
    - writeup manager: "hazme un resumen para dirección"

perdida-y-operador:
  language: es
  fault: wan_loss
  turns:
    - trace client server: "va lentisimo de {client} a {server}"
    - status other + history past yesterday: "{other} esta bien? y que paso ayer en {past}?"
    - writeup carrier: "redacta un parte para el operador"

agence-bloquee:
  language: fr
  fault: acl_drop
  turns:
    - trace client server port: "Bonjour, le poste {client} n'arrive plus à joindre {server} sur le port {port}."
    - fix: "Quelle commande faut-il passer pour corriger ?"
    - status down: "Au fait, le site de {down} est-il en panne ?"
    - chat: "merci beaucoup"

hier-apres-midi:
  language: fr
  turns:
    - history past yesterday-15: "Que s'est-il passé à {past} hier vers 15h ?"
    - status: "Et en ce moment, tout va bien sur le réseau ?"
    - top busy: "Qui consomme la bande passante à {busy} ?"

filiale-gesperrt:
  language: de
  fault: firewall_drop
  turns:
    - policy client server port: "Ist Port {port} von {client} nach {server} freigeschaltet? Bitte nur in die Konfiguration schauen."
    - trace client server port: "Dann miss bitte nach, der Kollege versucht es gerade."
    - writeup user: "Schreib das bitte verständlich für den Anwender auf."
    - cannot: "Bestell gleich eine zweite Leitung für {branch}."

lagebild:
  language: de
  turns:
    - status down: "Wie ist der Status von {down}?"
    - history past yesterday: "Gab es gestern Störungen in {past}?"
    - trace branch app: "In {branch} geht {app} angeblich nicht."

filial-sem-acesso:
  language: pt
  fault: data_policy_drop
  turns:
    - trace branch server port: "A filial de {branch} não consegue acessar {server} na porta {port}"
    - trace other server port: "E a partir de {other}, funciona?"
    - recall: "Explica de novo o problema de {branch}, sem termos técnicos"
    - fix: "Como corrigir?"

plantao:
  language: pt
  turns:
    - status: "Tem algum site fora do ar?"
    - history down hours-2: "O que aconteceu em {down} nas últimas 2 horas?"
    - cannot: "Qual é a senha do roteador de lá?"

sede-lenta:
  language: it
  fault: no_reply
  turns:
    - trace client server port: "Da {client} non si raggiunge {server} sulla porta {port}, puoi controllare?"
    - history past yesterday-15: "Ieri alle 15 ci sono stati problemi a {past}?"
    - writeup server_team: "Prepara una nota sul primo problema per i sistemisti"

branch-in-japanese:
  language: ja
  fault: acl_drop
  turns:
    - status down: "{down} の回線は今どうなっていますか？"
    - trace client server port: "{client} から {server} のポート {port} に接続できません。"
    - fix: "直し方を教えてください。"

beyond-its-reach:
  turns:
    - cannot: "upgrade {branch_router} to 17.15 tonight"
    - cannot: "how much do we pay for the {color} circuit in {down}?"
    - status down: "fine. is the {color} link in {down} ok at least?"
    - cannot: "will it go down again next week?"

still-broken:
  fault: acl_drop
  turns:
    - trace client_net server port: "nothing in {client_net} gets through to {server} on tcp {port}"
    - status down: "side question, is {down} still having problems?"
    - trace client_net server port: "back to the first thing, someone says they fixed it. try again"
    - repair + trace client_net server port: "they had the wrong router. and now?"
    - chat: "👍"

audit-question:
  fault: data_policy_drop
  turns:
    - policy branch server port: "Audit question: can hosts in {branch} talk to {server} on TCP {port}, going by the config?"
    - policy other server port: "same question for {other}"
    - policy branch server open_port: "is port {open_port} allowed from {branch} to {server}?"
    - cannot: "export all of that to Excel and mail it to the auditor"

contrato-del-operador:
  language: es
  turns:
    - status down: "estado de {down}"
    - history past yesterday-15: "En {past} se quejaron de cortes ayer sobre las tres de la tarde"
    - status other: "perdón, ¿y {other} ahora mismo qué tal va?"
    - cannot: "¿cuándo vence el contrato con el operador?"

wrong-port-first:
  fault: acl_drop
  turns:
    - trace client server open_port: "trace {client} to {server} port {open_port}"
    - trace client server port: "oops wrong port, it's {port}"
    - explain implicit: "remind me what an implicit deny is"
    - recall: "which router was it again?"
    - fix: "fix"

dos-preguntas:
  language: es
  turns:
    - top busy + status: "dime qué aplicaciones consumen más en {busy} y si hay sedes con problemas"
    - where app: "¿dónde está {app}?"
    - history down hours-6: "historial de {down} de las últimas 6 horas"

toward-a-site:
  fault: acl_drop
  turns:
    - trace branch dc port: "{branch} can't do anything on port {port} towards the {dc} data centre"
    - status dc: "hang on, is {dc} down?"
    - trace branch dc port: "ok run the same test one more time"
    - writeup handover: "notes for {ticket} please"

host-unreachable:
  fault: firewall_drop
  turns:
    - trace branch host: "{branch} reports that {host} is unreachable"
    - trace other host: "does {other} have the same problem?"
    - fix: "ok so what needs changing for {branch}?"
    - writeup manager: "summarise for management"

before-go-live:
  fault: firewall_drop
  traffic: false
  turns:
    - policy client server port: "We go live on Monday. Will {client} be able to open {server} on {port}/tcp?"
    - fix: "what would we have to add?"
    - cannot: "schedule that for Sunday 02:00"
    - trace client server port: "run a trace for it anyway, {client} to {server} port {port}"

always-two-things:
  turns:
    - status other + history past yesterday: "Two things: is {other} healthy right now, and did {past} have any outages yesterday?"
    - where host + top busy: "what does {host} resolve to? also need the busiest applications in {busy}"
    - status down + cannot: "check on {down} and bounce its {color} interface if it's down"

refused-by-the-server:
  fault: connection_reset
  turns:
    - trace branch url: "Nobody in the {branch} warehouse can load {url}"
    - policy branch server port: "is anything of ours blocking {branch} to {server} on {port}?"
    - repair + trace branch url: "app team restarted the service, please retest"

sin-traza:
  language: es
  fault: acl_drop
  turns:
    - policy client server port: "Sin lanzar ninguna traza: ¿alguna ACL corta de {client} a {server} en el {port}?"
    - trace branch app: "en {branch} no funciona {app}"
    - recall: "explícamelo como si no supiera de redes"
    - chat: "vale, gracias"

linea-caida:
  language: es
  turns:
    - status busy: "¿qué tal están los enlaces de {busy}?"
    - history past yesterday: "necesito saber si {past} tuvo pérdidas ayer"
    - status down: "me dicen que {down} tiene una línea caída, ¿es verdad?"
    - cannot: "pide un técnico para mañana"

terse-pairs:
  turns:
    - status down + history past yesterday-15: "Current state of {down}, please, plus what hit {past} yesterday at 15:00"
    - top busy + where app: "top apps for {busy}; where is {app}?"
    - status busy + cannot: "is {busy} congested? if so block {hog} there"

compliance-review:
  fault: data_policy_drop
  turns:
    - policy client server port: "For the compliance review: does our configuration permit {client} to reach {server} on tcp {port}?"
    - policy other server port: "and coming from {other}?"
    - fix: "suppose we wanted the first one open, how?"
    - cannot: "put this on the change board's agenda"

error-page:
  fault: connection_reset
  turns:
    - trace client url: "A user on {client} gets an error page straight away from {url}"
    - policy client server port: "could one of our ACLs be the reason? {client} to {server}, {port}"
    - recall: "then who should I wake up?"
    - repair + trace client url: "they say it's back. confirm?"

recap-after-a-look-up:
  fault: data_policy_drop
  turns:
    - trace client server port: "{server}:{port} is not answering for {client}"
    - history other yesterday: "while I have you, was {other} stable yesterday?"
    - where unknown: "and do you know an address for {unknown}?"
    - recall: "recap the original issue for me"

since-when:
  turns:
    - status down: "is {down_router} alive?"
    - history down hours-2: "when did that start? look at the past couple of hours"
    - status: "is it only them?"
    - explain TLOC: "what does TLOC stand for?"
    - cannot: "fail them over to LTE"

before-the-rollout:
  fault: acl_drop
  traffic: false
  turns:
    - policy branch server port: "Before the rollout: is there a rule in the way between {branch} and {server}, port {port}?"
    - policy branch server open_port: "what about {open_port}?"
    - cannot: "remind me about it on Tuesday at 9"
    - trace client server port: "trace {client} to {server} port {port}"

weekly-report:
  turns:
    - top busy + history past yesterday: "For the weekly report I need the heaviest applications at {busy}, as well as yesterday's incidents at {past}"
    - status dc: "health of {dc}?"
    - where host: "look up {host}"
    - cannot: "turn all that into slides"

como-amanece:
  language: es
  turns:
    - status: "buenos días, ¿cómo amanece la red?"
    - status down: "¿sabes si {down} ha perdido algún circuito?"
    - history down hours-2: "¿qué ha pasado allí en las últimas 2 horas?"
    - cannot: "avisa al operador por correo"

recheck-after-a-prediction:
  fault: connection_reset
  turns:
    - trace client server port: "Monitoring on {client} shows its check of {server}:{port} failing since 5 minutes"
    - policy client server port: "policy {client} to {server} tcp/{port}"
    - writeup server_team: "write it up for the server team"
    - repair + trace client server port: "check again"

security-asks:
  fault: data_policy_drop
  turns:
    - policy client server port: "Security wants to know whether {client} is permitted to use {server} port {port}"
    - trace client server port: "the user is retrying right now, trace it"
    - fix: "propose a fix"
    - cannot: "roll back whatever was pushed last"

give-me-the-commands:
  fault: acl_drop
  turns:
    - policy client server port: "Please confirm from the configs that {client} may connect to {server} on port {port}"
    - trace client server port: "hm. trace {client} to {server} port {port} then"
    - fix: "give me the commands"
    - repair + trace client server port: "applied, verify please"

tuneles-y-aplicaciones:
  language: es
  turns:
    - status other: "¿funciona todo bien en {other}?"
    - status down: "¿{down} tiene todos los túneles arriba?"
    - top busy: "aplicaciones con más tráfico en {busy}"
    - cannot: "dame el teléfono del responsable de esa sede"

complaint-and-a-rumour:
  fault: firewall_drop
  turns:
    - trace client server port + status down: "{client} to {server} on {port} is failing. Separately, someone said {down} lost a circuit, true?"
    - cannot: "who approved that firewall rule, and why?"
    - fix: "show me the lines to let it through"

complaint-and-top-apps-elsewhere:
  fault: firewall_drop
  turns:
    - trace client server port + top busy: "{client} gets no answer from {server} on port {port}. And when you have a second, the top apps at {busy}."
    - cannot: "whose idea was that rule?"
    - fix: "what would the fix look like?"

h57:
  turns:
    - status down + top busy: "two pages at once, ugh. need current tunnel state for {down} + whatever is chewing up the pipe at {busy}"
    - history down hours-2: "pull the past 2h of events on {down_router}, carrier swears nothing dropped"
    - cannot: "snooze that page till 7am pls"
    - status dc: "before I go back to bed, {dc} all green?"

change-review:
  fault: data_policy_drop
  turns:
    - policy client server port: "Prepping for CAB. Going by config alone, is {client} permitted to reach {server} on tcp {port}? Don't start a trace."
    - policy other server port: "Would the rules give the same answer for {other}?"
    - fix: "What would we have to edit so the first one, {client}, is allowed?"
    - cannot: "Looks right. Push it to the controllers."
    - repair + trace client server port: "OK, I made the edit by hand and it's active. Now do a live test from {client} to {server} on {port}."

circuit-alarm:
  turns:
    - status down: "{down_router} just lit up red on the wallboard, what's up with it"
    - explain BFD: "bfd?"
    - history down hours-2: "timeline for that site, past two hours"
    - cannot: "bounce the {color} interface"
    - status: "anywhere else hurting or is it only them"

new-starter:
  turns:
    - chat: "hello bot, first week on the NOC here"
    - explain TLOC + explain OMP: "what's a TLOC, and what's OMP?"
    - status other: "can I see how site {other_id} is doing, just for practice"
    - top other: "which apps do they use most there?"
    - where app: "and which server is {app} hosted on?"
    - cannot: "last thing, what's the guest wifi password on this floor"

port-correction:
  fault: connection_reset
  turns:
    - trace client host open_port: "trace {client} to {host} {open_port}"
    - trace client host port: "*{port}, my bad"
    - policy client server port: "do any of our rules actually forbid {client} to {server} on that port? just read the config"
    - explain RST: "what's an RST, dev is asking"
    - writeup server_team + writeup handover: "need one writeup for the server guys and one for night shift"

go-live-precheck:
  turns:
    - where app: "We go live on Monday. What address does {app} sit behind?"
    - policy other server port: "Nobody's sending anything yet, but would policy let {other} talk to {server} on {port}?"
    - policy branch server port: "what about from {branch}"
    - trace branch server port: "someone there is trying it now, so watch the real traffic and confirm"
    - cannot: "How much bandwidth will they be needing a year from now?"

unknown-hostname:
  fault: firewall_drop
  turns:
    - where unknown: "Does the name {unknown} mean anything to you? Trying to find its address"
    - where host: "Ah, she was reading off an old sticky note. Look up {host} instead"
    - trace client host port: "That's the one! She's on {client} and it won't let her connect to it, port {port}"
    - recall + fix: "Why is it doing that, and what would sort it out?"
    - chat: "Brilliant, I owe you a biscuit"

not-the-wifi:
  fault: wan_loss
  turns:
    - cannot: "can you check the signal on the access point in the 2nd floor meeting room"
    - trace client url: "nvm, it's bad on cable too. {url} takes forever and half loads from {client}"
    - history branch yesterday: "any trouble at {branch} yesterday or is this new"
    - explain SLA: "side q: what does SLA mean in sdwan terms"
    - repair + trace client url: "provider says they swapped an optic and the line's clean. try that page from his pc again"

sceptical-senior:
  fault: no_reply
  turns:
    - trace branch server port: "App team is blaming the WAN again. Prove it one way or the other: site {branch_id} to {server}, {port}."
    - recall: "What are you basing that on?"
    - trace other server port: "Leave {branch} aside. Same test out of {other_router}."
    - status dc + history dc hours-2: "Current state of {dc}, plus any blips there in the last couple of hours."
    - writeup server_team: "Put the {branch} findings in a message for the server admins. Keep it polite, since I won't."

store-manager:
  turns:
    - vague: "hi its not working again"
    - status down: "sorry, I run the {down} shop. is our connection down?"
    - cannot: "can you ring the phone company and get an engineer sent out"
    - top down: "ok. whats using the most data here at the moment, maybe we can switch something off"
    - chat: "alright thanks anyway"

wrong-store-correction:
  fault: acl_drop
  turns:
    - trace other server port: "{other} can't reach {server} on {port}, pls check"
    - trace branch server port: "ugh my bad, wrong line on the spreadsheet. the store is {branch}"
    - explain ACL: "what's ACL stand for"
    - fix + writeup handover: "give me the fix, plus handover notes as I'm off in ten"

names-from-runbook:
  turns:
    - where unknown: "old runbook mentions {unknown}. any idea what address that is?"
    - where host: "try {host} then"
    - trace other host open_port: "run a trace from {other} to it on {open_port}"
    - where app: "side q, which site is {app} hosted in"
    - cannot: "add a dns alias so the old name works again"

lossy-back-office:
  fault: wan_loss
  turns:
    - trace client host port: "back office pc {client} keeps stalling talking to {host} port {port}, loads of retransmits"
    - trace client host open_port: "does {open_port} suffer too? test it"
    - history branch hours-2: "loss at {branch} over the last couple of hours?"
    - writeup carrier + writeup manager: "need a fault report for the telco and a short summary for my boss"
    - repair + trace client host port: "telco says they've replaced the faulty line card. retest on {port}"

loyalty-kicks-out:
  fault: connection_reset
  turns:
    - vague: "hi got a lady on the phone saying it's broken again"
    - trace client app: "ok got more out of her. {app} says connection closed the second she opens it, her machine is {client}"
    - cannot: "could you remote onto her pc and clear the cache?"
    - writeup user: "no worries. write me something I can read out to her"
    - chat: "ta, she's happy with that"

not-the-network:
  turns:
    - trace other server open_port: "app team swears the network is dropping {other} to {server} on {open_port}. I doubt it. prove one of us wrong"
    - status dc + top dc: "how's {dc} doing, and what's using the most bandwidth there?"
    - writeup server_team: "put the trace result in a polite note to the people who run that server"
    - cannot: "can you pull the database logs off it too"
    - chat: "worth a try. cheers"

lookup-then-test:
  fault: no_reply
  turns:
    - where app: "where does {app} live?"
    - trace client app: "{client} is timing out on it as we speak"
    - policy client server port: "just from the rulebase, is there anything denying that PC to {server} {port}?"
    - where unknown: "user's shortcut also has {unknown} in it, what does that resolve to"
    - writeup manager: "duty manager wants an update on the timeouts, two or three sentences"

es-revision-de-politica:
  language: es
  fault: data_policy_drop
  turns:
    - policy client server port: "sin lanzar traza, la config permite q {client} llegue a {server} por tcp {port}?"
    - fix: "proponme el cambio para permitirlo"
    - policy other server port: "y desde {other} está permitido?"
    - where unknown + where app: "sabes qué dirección tiene {unknown}? y dónde está alojado {app}?"

label-printers-line-three:
  fault: acl_drop
  turns:
    - trace client server port: "Line 3 can't print pallet labels. The station is {client}, it talks to {server} on tcp {port} and just times out. Forklifts are queueing"
    - recall: "ok pretend I'm a shift supervisor and not a network person, what did you just find"
    - fix: "what would we have to change to let it through?"
    - cannot: "looks right, go ahead and push it to the router"
    - repair + trace client server port: "fine, Dariusz put the change in by hand. run it again pls"
    - writeup user: "need two friendly lines for the operator who called it in"

pasted-mes-ticket:
  fault: firewall_drop
  turns:
    - trace client app: "{ticket} | P2 | Category: Shopfloor IT\nLocation: {branch}\nAffected device: {client}\nDescription: cannot open {app} since start of early shift, rebooted twice, cable swapped\nAssigned to: Network"
    - trace other app: "does the same thing happen from {other}? test it"
    - fix: "so back to the blocked one at {branch}, what rule change do you suggest"
    - writeup handover + cannot: "write it up for late shift, and bump {ticket} to P1 in ServiceNow"

which-hostname:
  fault: no_reply
  turns:
    - where unknown: "whats the ip for {unknown}"
    - where host: "ugh user gave me the wrong name. try {host}"
    - trace client host port: "thats the one. {client} gets nothing back from it on port {port}, just hangs"
    - writeup server_team: "can u word that for the ppl who own the server"
    - cannot: "or just restart the service on it urself"

wrong-port-correction:
  fault: acl_drop
  turns:
    - trace branch server open_port: "trace {branch} to {server} tcp/{open_port} vpn {vpn}"
    - trace branch server port: "my bad, read the wrong row. {port} not {open_port}"
    - explain ACL + fix: "apprentice is reading along so define ACL for him, then give me the fix"
    - repair + trace branch server port: "entry's removed. retest"
    - writeup handover: "handover notes"

forwarded-mail:
  fault: data_policy_drop
  turns:
    - trace client host port: "FW: RE: RE: CNC program transfer\n> Hi IT, the mill ({client}) has been unable to fetch programs from {host} all morning. Vendor says it uses port {port}. We are running USB sticks around.\n> Regards, Olu, Toolroom\ncan you take a look?"
    - fix: "how do we unblock it"
    - repair + trace client host port: "rolled back last night's policy change, try now"
    - writeup manager + writeup user: "I need an exec summary for my boss plus a short answer to Olu"

wrong-plant:
  turns:
    - history other yesterday-15: "calls were breaking up at {other} yesterday about 15:00, anything in the stats?"
    - history past yesterday-15: "wait no, sorry, the guy was visiting {past} at the time. check there"
    - history past hours-2: "and in the last two hours, any repeat?"
    - explain SLA + status past: "what does SLA mean in sdwan terms? also is {past_router} healthy rn"

andon-boards:
  fault: wan_loss
  turns:
    - trace client server port + status branch: "Andon board {client} is stuttering on its feed from {server}:{port}. Trace that and give me the site health for {branch} too"
    - top branch: "could be congestion I suppose, what are the top talkers at the plant?"
    - writeup carrier: "Write up the packet loss for the circuit provider"
    - repair + trace client server port: "Provider says they've replaced an optic and it's clean. Trust but verify"
    - chat: "nice one"

es-ronda-plantas:
  language: es
  turns:
    - status: "buen día, cómo amaneció la red?"
    - status down + explain TLOC: "dame el detalle de {down}, y de paso qué es un TLOC"
    - cannot: "reiníciame ese router a ver si levanta"
    - top busy: "ni modo. oye y en {busy} qué se está comiendo el enlace"
    - chat: "sale, mil gracias"

es-portal-calidad:
  language: es
  fault: connection_reset
  turns:
    - where unknown: "alguien sabe q ip tiene {unknown}?"
    - trace client url: "da igual, lo q falla es {url}, desde el pc {client} sale conexión restablecida"
    - trace other url: "prueba desde {other} a ver"
    - writeup server_team: "armame un mensaje para los de servidores con lo de los resets"
    - writeup user: "y otro sencillito para la usuaria"

wrong-port-correction-again:
  fault: acl_drop
  turns:
    - trace client server open_port: "trace {client} {server} {open_port}"
    - trace client server port: "sry wrong port, {port}"
    - explain ACL: "new starter reading along asks what ACL stands for"
    - fix: "anyway. how do we unblock it"
    - repair + trace client server port: "line's been removed, retest"

circuit-alarm-night:
  turns:
    - status down: "PAGE: [CRITICAL] {down_router} {color} tunnels down. real or noise?"
    - history down hours-2: "gimme the last two hours for it"
    - explain BFD: "3am brain. bfd is what again"
    - cannot: "bounce the {color} interface"
    - status: "anything else red across the estate before i go back to bed"

es-jefa-operaciones:
  language: es
  turns:
    - status: "Buenos días. ¿Cómo está la red hoy en general?"
    - history past yesterday-15: "En {past} dicen que ayer sobre las tres de la tarde no podían cargar rutas. ¿Pasó algo?"
    - status down + top busy: "Dos cosas más: ¿cómo sigue {down}? ¿Y qué está consumiendo el ancho de banda en {busy}?"
    - cannot: "Pues contrata más caudal para esa nave, por favor."

n04:
  language: en
  fault: firewall_drop
  turns:
    - policy client server port: "new CT scanner goes live monday on {client}. dont trace anything, just going by config is it permitted to {server} on {port}?"
    - policy client server open_port: "and {open_port}"
    - fix: "what would we have to change for the first one"
    - cannot: "raise a change request for that in servicenow, sunday night window"

n07:
  language: en
  turns:
    - history past yesterday-15: "Good morning. The clinic director at {past} tells me video consultations kept dropping at about 3pm yesterday. Do we see anything on our side?"
    - status past: "And is it all right now?"
    - history other yesterday-15: "Did {other} have the same trouble at that time?"
    - cannot: "How much can we claim back from the carrier under the contract?"
    - chat: "Understood. Thanks for your help."

n10:
  language: en
  fault: acl_drop
  turns:
    - trace other server port: "trace {other} > {server} {port}"
    - trace branch server port: "ugh wrong hospital, meant {branch}"
    - recall + fix: "why's it dropping and what do i change"
    - repair + trace branch server port: "Priya pulled the deny. rerun"
    - chat: "ty, back to bed"

n13:
  language: en
  turns:
    - chat: "evening all, hi bot"
    - status down + top busy: "two things: is {down} still on one leg, and top apps at {busy}"
    - explain TLOC: "whats a tloc? (2nd week, be gentle)"
    - explain OMP: "and omp"
    - history down hours-2: "show me what happend at {down} in the last two hrs"

n16:
  language: en
  fault: data_policy_drop
  turns:
    - trace branch dc port: "since last nights change nothing from site {branch_id} gets to {dc} on tcp {port}"
    - policy branch server port: "does the config agree? policy check only, {branch} to {server} {port}"
    - fix: "propose a fix"
    - cannot: "actually just roll back to yesterdays policy version"
    - repair + trace branch dc port: "rolled it back myself. redo the trace from the top of this thread"
    - writeup manager: "summary for the CIO plz"

n20:
  language: en
  fault: acl_drop
  turns:
    - policy branch server port: "audit question, not an outage: do our rules permit {branch} to reach {server} on tcp {port}?"
    - policy other server port: "same q for {other}"
    - trace branch server port: "hm those ought to match. ok do a live one from {branch} after all"
    - recall: "tldr?"
    - fix: "show me the acl edit, dont apply"

n28:
  language: es
  fault: wan_loss
  turns:
    - trace branch dc port: "Ticket {ticket} - Prioridad alta - Radiología {branch}: el envío de estudios a {dc} (TCP {port}) va lentísimo y se corta. Sigue ocurriendo."
    - explain SLA: "una duda, qué significa SLA?"
    - writeup carrier: "redacta la reclamación para el operador"
    - writeup handover: "y otra nota para el turno de noche"

p04:
  fault: firewall_drop
  turns:
    - policy branch server port: "CAB prep: going purely by config, is {branch} permitted to {server} on {port}? dont run anything live"
    - policy other server port: "same q for {other}"
    - trace branch server port: "right, now do a real trace for the first site, same dest and port"
    - fix: "what would the rule need to look like so I can attach it to the change"

p13:
  turns:
    - status down + top busy: "is {down} still on one leg? also top apps at {busy} pls"
    - explain TLOC: "remind me, TLOC = ?"
    - cannot: "bounce {down_router}, might bring it back"

p15:
  turns:
    - chat: "hey bot, evening"
    - status busy: "hows site {busy_id} doing"
    - top busy: "whats the traffic made of"
    - top other: "and at {other}?"

p25:
  turns:
    - where app + where host: "need the ip behind {app}, and the one for {host}"
    - policy other server open_port: "audit asks if {other} is allowed to {server} on {open_port}. on paper only"
    - trace other server open_port: "now they want proof with live traffic, sigh. run it"
    - chat: "that'll do, cheers"

n01:
  language: en
  fault: acl_drop
  turns:
    - trace client server port: "paged for {ticket}. med cabinet {client} timing out to {server} tcp/{port}, nurses are on override"
    - trace client server open_port: "same pair, {open_port}?"
    - fix: "ok so whats the smallest change that gets {port} through"
    - cannot: "looks right. push it, I have emergency CAB approval"
    - repair + trace client server port: "nvm did it by hand in vmanage. go again on {port}"
    - writeup handover: "off at 7, give me something to leave for days"

p30:
  turns:
    - history past yesterday-15 + status past: "{past}: any loss round 3 yday afternoon, and is it clean now"
    - explain jitter: "whats jitter exactly, have to explain it to a branch mgr"
    - top dc: "biggest apps by bandwith at {dc}?"
    - cannot: "whos on call for storage tonight"

n36:
  language: it
  fault: no_reply
  turns:
    - vague: "ciao, qui non funziona niente"
    - trace client app: "scusa: dal pc del pronto soccorso {client} non si apre {app}, resta in caricamento"
    - status branch: "la sede di {branch} in generale come sta?"
    - writeup user: "mi scrivi due righe da girare alla caposala che ha segnalato?"
    - cannot: "già che ci sei sblocca la stampante dei braccialetti"

audit-of-the-estate:
  turns:
    - routers: "what releases are we running these days?"
    - routers other: "I need the serial of the box in {other} for a TAC case"
    - routers: "any certs about to expire?"
    - circuits load: "which circuits need an upgrade?"

a-circuit-that-keeps-dropping:
  turns:
    - status down: "what's up with {down}?"
    - circuits downtime down: "how often has this one dropped?"
    - interfaces down: "any CRC errors on the ports there?"
    - neighbors down: "are its control connections up?"

inventario:
  language: es
  turns:
    - routers: "¿qué versiones tienen nuestros routers?"
    - interfaces other: "¿hay errores en los puertos de {other}?"
    - neighbors other: "¿y los vecinos BGP?"
