- en: ["write it up [for <site>]", "(write up | writeup | write-up | handover)"]
  es: ["redacta un informe [de <site>]", "informe"]
  examples: |
    write a handover note
    notes for the next shift please
    i need something for the ticket
    summarise this for whoever takes over
    document this for TICKET
    give me a report of the incident
    leave a note for the morning team
    put together the shift notes
    my shift ends, write down where we are
    prepara el traspaso para el siguiente turno
    escribe una nota para el ticket
    rédige une note de passation
    schreib eine übergabe für die nächste schicht
    escreve a passagem de turno
    scrivi il passaggio di consegne
    引き継ぎメモを書いてください
    we haven't fixed it yet, write it up
    write it up
    i need something to paste into the ticket
    write this up so i can paste it into TICKET
    write-up please
    generate an incident summary
    can you write this up for the ticket?
    create a report for tac
    documenta esto
    redacta un informe
    escribe un resumen para el cambio de turno
    hazme un resumen para el ticket
    hazme un resumen para pegar en el ticket
    redáctalo para el ticket
    put together a handover for the day shift
    write it up for the day shift
    handover please, ticket is TICKET
    notes for TICKET please
    handover notes
    y otra nota para el turno de noche
    off at NUMBER, give me something to leave for days
    a handover note
    handover notes as i'm off in ten
    one for night shift
    write it up for late shift
    write this down for the record
    ticket notes please
    shift handoff
    draft the incident notes
    log what we found for the oncoming engineer
    give me a write-up
    something for the next person on call
    nota de relevo
    déjalo escrito para el turno de mañana
- en: ["write up for the manager [about <site>]", "write [it] up for [the | my] (manager | boss | management)"]
  es: ["informe para el jefe [sobre <site>]", "informe para [el | la | mi] (jefe | jefa | direccion)"]
  given: {audience: manager}
  examples: |
    write a summary for my manager
    something short for the boss
    the director wants an update
    i need an executive summary
    management is asking, give me a few non-technical lines
    draft a status update for leadership
    brief my team lead in two sentences
    un resumen para mi jefe
    prepara algo breve para gerencia
    un résumé pour la direction
    eine kurze zusammenfassung für den chef
    um resumo para o gerente
    un riassunto per il responsabile
    上司向けの要約をください
    give me two lines for my boss
    hazme un resumen para dirección
    summarise for management
    duty manager wants an update on the timeouts, two or three sentences
    summary for the cio plz
    a short summary for my boss
    an exec summary for my boss
    a few lines for the head of it
    my manager wants to know what happened
    update for the vp please
    management summary
    write something for the higher-ups
    a business-friendly update for the service owner
    mi jefa pide un resumen
    cuéntaselo al director en dos líneas
- en: ["write up for the user [about <site>]", "write [it] up for [the] (user | users | caller)"]
  es: ["informe para el usuario [sobre <site>]", "informe para [el | la | los] (usuario | usuaria | usuarios)"]
  given: {audience: user}
  examples: |
    write a reply to the user
    what do i tell the caller?
    draft a friendly message for the person who reported it
    something simple that i can send to the end user
    give me a message for the staff at the branch
    a plain answer for the customer please
    escribe una respuesta para el usuario
    ¿qué le digo a la usuaria?
    un message simple pour l'utilisateur
    eine antwort für den benutzer
    uma mensagem para o usuário
    un messaggio per l'utente
    write up for the user
    schreib das bitte verständlich für den anwender auf.
    no worries. write me something i can read out to her
    need two friendly lines for the operator who called it in
    y otro sencillito para la usuaria
    mi scrivi due righe da girare alla caposala che ha segnalato?
    a short answer to the requester
    reply for the guy who raised the ticket
    a note for the store staff
    what can i say to the person on the phone?
    message for the affected users
    write back to the reporter in plain words
    a customer-facing reply
    text for the nurse who called
    un mensaje para quien abrió la incidencia
    algo sencillo para el cliente
- en: ["write up for the carrier [about <site>]", "write [it] up for [the] (carrier | isp | provider | telco)"]
  es: ["informe para el operador [sobre <site>]", "informe para el (operador | proveedor)"]
  given: {audience: carrier}
  examples: |
    draft a ticket for the isp
    write something that i can send to the provider
    i need the evidence for the carrier
    prepare a complaint to the telco
    text for the circuit vendor's support
    word an email to our internet provider about the loss
    prepara un texto para el proveedor
    escribe la incidencia para el operador
    rédige un ticket pour l'opérateur
    schreib eine störungsmeldung für den provider
    escreve um chamado para a operadora
    scrivi una segnalazione per l'operatore
    write up for the carrier
    redacta un parte para el operador
    write up the packet loss for the circuit provider
    redacta la reclamación para el operador
    a fault report for the telco
    email for the isp's noc
    something to open a case with the carrier
    evidence pack for the line provider
    i have to report this to the isp, write it
    texto para reclamar al proveedor
    i need a note to send to COLOR
    write it up for COLOR
    draft a fault report for COLOR
    un texto para COLOR
- en: ["write up for <color> [about <site>]"]
  es: ["informe para <color> [sobre <site>]"]
  given: {audience: carrier}
- en: ["write up for the server team [about <site>]", "write [it] up for [the] (server | app | application) team"]
  es: ["informe para el equipo de servidores [sobre <site>]", "informe para (sistemas | servidores)"]
  given: {audience: server_team}
  examples: |
    draft a note to the server team
    write something for the application owners
    i need a message for the sysadmins
    tell me what to send to the app team
    word it for the dbas
    a polite email to the people who own that host
    escribe una nota para los de sistemas
    prepara un correo para el equipo de servidores
    un mot pour l'équipe serveurs
    eine nachricht an das serverteam
    um texto para a equipe de servidores
    una nota per il team dei server
    write that up for the server team
    prepara una nota sul primo problema per i sistemisti
    write it up for the server team
    put the SITE findings in a message for the server admins. keep it polite, since i won't.
    put the trace result in a polite note to the people who run that server
    can u word that for the ppl who own the server
    armame un mensaje para los de servidores con lo de los resets
    one writeup for the server guys
    a note for the platform team
    hand this to the server people
    write to the app owner that it's their side
    message for the devs who own the service
    something for the linux admins
    tell the application team what we saw
    un texto para los administradores del servidor
