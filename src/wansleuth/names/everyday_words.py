"""Everyday words, without accents. They tell a message's language, and are not taken for the names of sites."""

from wansleuth.names.spelling import words

ENGLISH = words("""
    abort about above access accessing across actually add affected affirmative afternoon after again against ago ahead
    all allow almost alone already also alter always am an and another answer any anybody anymore anyone anything
    anywhere apparently apply appreciate appreciated approve approved are arent around ask at available away awesome
    awful back bad badly be because been before behind being below best better between big block blocked blocking both
    branch branches break breaking breaks brief briefly brilliant bring broke broken building busy but by bye call
    called calling calls came can cancel cannot cant capture carrier case cause certainly change changed changes
    changing check checked checking cheers choppy clear cleared close closed coming commands company complain
    complaining complaint complaints computer computers confirm confirmed connect connected connecting connection
    connections connectivity constantly continue cool correct could couldnt crawling currently customer customers cut
    daily day days dead dear deeper delay delete denied deny describe desk destination detail detailed details did didnt
    died dies different dig disable disconnect disconnected disconnecting disconnects do does doesnt doing done dont
    down download downloads drop dropped dropping drops during each earlier early either elaborate else employees enable
    end ends engineer enough entire even evening ever every everybody everyone everything everywhere evidence exactly
    excellent existing expand explain eye fail failed failing fails failure failures far fast fault few field file files
    finance find fine finished first fix fixed flaky flapping floor flow flows folks for forget found freezes freezing
    friday from front full get gets getting give go goes going gone good got gotta great greetings guest guests guys had
    half halt handover hang hanging hangs happen happened happening happens hard have havent having hello help helpful
    her here hey hi high him his hiya home hop hops hour hours how howdy hows huge i if im in inside instead
    intermittent intermittently into investigate is isnt issue issues it its ive just keep keeps kill know known lag
    laggy large last late lately latency later latest left less let lets like line list listen little live load loading
    loads locate located login long longer look looking looks lose losing loss lost lot lots lunch machine machines made
    mail main make many may maybe mean meaning means meant meeting meetings might mine minute minutes missing monday
    more morning most move moved much must my myself name near nearly need needs negative neither never nevermind new
    news next nice night nobody none noon nope nor not nothing now of off office offices often old on once one only open
    opening or other others our ours out outage outside over own packet packets past path people perfect phone phones
    please pls plz point policies policy poor possible pretty previous print printer printers printing problem problems
    proceed progress pushed put quality quick quickly quit quite random randomly rather reach reachable reached reaching
    read reading ready really reason reasoning reboot recent recently recheck redo refused remote remove removed repeat
    replies reply report reported reporting reports request requests rerun resolved respond responding response restart
    result results retest retrace retry return right room route routes rule rules run running runs said sales same
    saturday say saying says second seconds see seeing seem seems seen send sending sent servers service services
    session sessions set several share shares she shop short shorter should show shows side simpler since sites slow
    slowly slowness sluggish small so some somebody someone something sometimes soon sorry source staff stand start
    started starting status step steps still stop stopped stopping stops store stores stuck such suddenly summarise
    summarize summary sunday support sure take takes taking talk talking team tell terrible than thank thanks that thats
    the their them then there theres these they theyre thing things think this those though three through thursday thx
    till time timed times timing to today together tomorrow tonight too took totally toward towards traced traces
    tracing traffic tried tries trouble troubleshoot try trying tuesday tunnel tunnels turn twice two ty unable under
    understand unreachable unstable until unusable up update updated updates upgrade upload uploads upstairs urgent us
    use used user users uses using verify very voice wait want wants warehouse was wasnt watch watching way we wednesday
    week weekend weird well went were weve what whats when where wheres whether which while who whole whose why will
    with within without wont work worked workers working works worse would wow write wrong yeah yep yes yesterday yet
    you your yours yup nah absolutely alright concise headline howd inventory recap reload revert simplify unblock undo
""")
SPANISH = words("""
    abajo abre abrir acabo accede acceden acceder accedo acceso acuerdo adelante adios agradezco ahi ahora al algo
    alguien algun alguna algunas algunos alcanza alcanzan alcanzar alli almacen alta alto analiza anda anoche antes
    aplicacion apruebo aprobado aqui archivos arregla arreglado arriba asi aun aunque avisame ayer ayuda ayudame
    ayudarme baja bajo basta bien bloquea bloqueado borra breve buen buena buenas bueno buenos busca cada cae caen caida
    caidas caido caidos cajas cambia cambiado cambiar cambie cambio cambios cancela cancelar cancelalo captura carga
    casa caso causa centro cerca claro cliente clientes comandos como comprueba compruebalo comprobar con conecta
    conectan conectar conectarme conectarse conectividad conexion conexiones confirmo consigo contra correcto correo
    corta cortan cortes corto creo cual cuales cuando cuanto cuantos dale dame dar datos de debe deja dejado dejalo dejo
    del delegacion dentro desde despues destino detalla detalle detalles deten detener detenlo detente dia dias dice
    dicen dime direccion donde dos durante el ella ellos elimina empleados en entra entrar entre equipo equipos era eres
    es esa escribe ese eso esos esta estaba estado estamos estan estas este esto estos estoy explica explicame fabrica
    falla fallan fallando fallo fallos favor flujo flujos fue fuera funciona funcionaba funcionan funcionando funcionar
    genial gente gracias gusta ha haber habia habido hace hacer haces hacia hagas han hasta hay haz hazlo hecho hemos
    hola hora horas hoy igual imposible impresora impresoras inaccesible incidencia informe intenta intento jueves la
    lado lanza las latencia le lenta lentas lentitud lento lentos les lista listo llamadas llega llegado llegan llegar
    llego lleva llevamos lo los luego lunes mal manana martes mas media mediodia mejor menos mi miercoles mil minuto
    minutos mira mis misma mismo momento monitorea monitoriza mucha muchas mucho muchos muestra muestrame muy nada nadie
    navega navegar necesito ni ningun ninguna ninguno noche noches nos nosotros novedad novedades nuestra nuestro nueva
    nuevo nunca oficina oficinas ordenador origen otra otro oye paquetes para parar paralo parece parte pasa pasado paso
    pasos perdida perdidas perfecto pero pierde planta poco podemos podrias politica por porfa porque primer primero
    probar problema problemas procede prueba puede pueden puedes puedo puerto puertos pues que queja quejan quien quiero
    quita rapido rastrea rastrear redacta regla reinicia reintenta repite repitelo responde responden respuesta resume
    resumen resumelo revisa revisar ruta rutas sabes sale salida salir salto saludos se sede sedes segundo segundos
    semana ser servicio servidor servidores si sido siempre significa sigue siguen sin sirve sitio sitios sobre solo son
    soy su subred sucursal sucursales sus tal tambien tampoco tan tarda tarde tardes te telefonos tenemos tengo tiempo
    tienda tiendas tiene tienen toda todas todavia todo todos trafico tras traza trazar trazas tu tunel tuneles ultima
    ultimas ultimo ultimos un una uno unos urgente usuario usuarios va vale vamos van varios veces venga ver verifica
    vez viernes vigila vigilar voz vuelve y ya yo afirmativo amplia continua entendido estupendo exacto excelente
    inventario negativo noticias profundiza supuesto termina
""")
NEUTRAL = words("""
    a aar acl acls active ad address alarm alert android ap api app application apps area arp asap asr audio aws azure
    backup bfd bgp biz bot box bronze browser bug cedge central chrome circuit cisco citrix client clients cloud color
    colour config configs configuration core corp cpe crm csr data database db default demo desktop dest dev device
    dhcp dia dmz dns dpi
    dscp dst east edge email erp error errors este ethernet exchange excel fabric fiber firefox firewall fw fyi gateway
    general global gmail gold google gre gw has he host hosts http https icmp id inc inet info interface internet
    intranet ios ip ipsec ipv4 ipv6 isp isr jitter lab lan laptop laptops link links linux local log logs lte mac
    manager me mgmt microsoft min mins mobile monitor mpls ms mtu n na nat net network no noc node normal north norte
    nwpi o oeste ok okay omp oracle ospf outlook overlay pc pcs per ping pings pm port portal ports pos primary private
    prod production proto protocol proxy public qos re real red region reset router routers routing rt rtr saas
    salesforce san santa santo sap sd sdwan secondary server sharepoint sig silver site sla slack south spoke sql src
    srv st standby subnet sur sw switch system tac tcp teams test tests ticket timeout timeouts tldr tloc trace
    january february march april june july august september october november december spanish english
    traceroute udp unknown url utc vdi vedge via video vlan vm vmanage voip vpn vpns vrf vsmart wan wansleuth web webex
    website west wifi windows wireless workstation youtube zone zoom zscaler tbd
""")
# Frequent in French, Portuguese, Italian, German or Dutch, and in neither of our two languages.
FOREIGN = words("""
    pas est je nous ne des du et dans vers depuis avec il une sont quel quelle pourquoi bonjour merci fonctionne peut
    aux au nest narrive cest serveur reseau echoue panne hier ce qui nao em uma os ao com voce obrigado ola falha rede
    ontem muito tudo isso estao foi acesso acessar aceder qual onde quem tem bem agora mais pela consegue conseguem
    ligar non di della sono dal dalla funziona perche ciao grazie riesco ieri der das und ist nicht von nach zum
    kein keine ich wir geht funktioniert bitte warum wie mit auf gestern danke hallo niet het een naar werkt geen
    porta porte poort poste filiale filial standort encore novamente ancora nochmal opnieuw
""")
EVERYDAY = ENGLISH | SPANISH | NEUTRAL | FOREIGN
APPLICATIONS = words("""
    sap teams zoom webex citrix outlook exchange salesforce sharepoint onedrive oracle o365 m365 office365 jira slack
    confluence workday servicenow youtube gmail skype dropbox github erp crm vdi intranet
""")
