acl_drop:
  says: "{device} descarta {traffic}: [ACL {policy}[, {rule}][, {side}][ en {interface}]|la ACL {side} en {interface}|una ACL {side}|una ACL]."
  shows: "[{?inferred}El router no informó de ningún descarte, pero su configuración descarta este flujo. ][La secuencia {sequence} descarta {match}[{?every_port} en todos los puertos].|La secuencia {sequence} descarta {sources} → {destinations}[ en el puerto {ports}|{?every_port} en todos los puertos].|{?default}Ninguna secuencia acepta este flujo.|Puede ser cualquiera de {suspects}.]"
  fix: "Si el bloqueo no es intencionado, [{?default}añade una secuencia que acepte este tráfico|acepta este tráfico antes de la secuencia {sequence}|acepta este tráfico antes de la secuencia que lo descarta]. Limita la nueva regla a lo necesario."
  implicit:
    says: "{device} descarta {traffic} en una interfaz de transporte: la ACL implícita no lo permite."
    fix: "Si el servicio hace falta ahí, permite solo ese servicio en la interfaz de túnel."
data_policy_drop:
  says: "{device} descarta {traffic}: [política de datos {policy}[ ({definition} en el Manager)| (una de {definitions} en el Manager)][, {rule}]|una política de datos centralizada]."
  fix: "Si el bloqueo no es intencionado, acepta este tráfico [{?default}en una secuencia propia|antes de la secuencia {sequence}|en una secuencia anterior]. La política se aplica también a los demás sitios de su lista."
  sig:
    says: "{device} descarta {traffic}: [la política de datos {policy}[, {rule}],|una política de datos] lo envía a SIG y ningún túnel SIG lo recoge."
    fix: "Recupera los túneles SIG. El fallback a routing devolvería el acceso, pero sin esa inspección: que lo decida seguridad."
  or_strict:
    shows: "Un SLA estricto da la misma causa de descarte, y solo el detalle de paquetes los distingue."
sla_strict_drop:
  says: "{device} descarta {traffic} por diseño: [la política app-route {policy}[ ({definition} en el Manager)| (una de {definitions} en el Manager)][, {rule}],|una política app-route] es estricta y ningún túnel cumple su SLA[ {sla}]."
  shows: "[Medias de BFD: {tunnels}.]"
  fix: "Repara un circuito, o cambia strict por fallback si un mal servicio es mejor que ninguno."
firewall_drop:
  says: "El firewall de {device} descarta {traffic}[: política {policy}[, {rule}]][ (par de zonas {zone_pair})]."
  shows: "[Esa regla descarta {match}.]"
  fix: "Si el bloqueo no es intencionado, añade una regla inspect solo para este tráfico[{?default}| antes de la secuencia {sequence}]."
  zone:
    says: "El firewall de {device} descarta {traffic}: ningún par de zonas cubre su entrada y su salida."
    fix: "Si este tráfico es legítimo, pon su VPN en una zona y añade un par de zonas con una regla inspect acotada."
firewall_state_drop:
  says: "El firewall de {device} descarta {traffic}: los paquetes no encajan en ninguna sesión conocida."
  fix: "Haz que ambos sentidos pasen por el mismo router. Una nueva regla de permiso no servirá."
  asymmetric:
    says: "El firewall de {device} descarta {traffic}: el enrutamiento es asimétrico y solo ve un sentido."
  capacity:
    says: "El firewall de {device} descarta {traffic}: no puede crear la sesión."
    fix: "Busca una avalancha de conexiones y revisa después los límites de sesiones."
security_block:
  says: "La inspección de seguridad (UTD) de {device} bloquea {traffic}[: perfil {policy}]."
  shows: "Una traza no muestra la firma ni la categoría."
  fix: "Busca el evento en el registro de UTD. Si es un falso positivo, que seguridad permita solo ese elemento; si el motor está caído, recupéralo."
no_route:
  says: "{device} no tiene ruta hacia {host}[ en la VPN {vpn}][{?downstream}, así que descarta las respuestas]."
  fix: "Anuncia el prefijo o corrige la política de control que lo filtra. Si hay una ruta estática, comprueba que su siguiente salto responde a ARP."
  discard:
    says: "{device} descarta {traffic}: solo una ruta a Null0 cubre {host}[ en la VPN {vpn}]."
    fix: "Recupera la ruta específica. Conserva la ruta de descarte: protege un resumen."
  internet:
    says: "A {device} le falta la ruta a {prefix}, la LAN de {peer}[ en la VPN {vpn}], así que su ruta por defecto envía {traffic} a internet."
    fix: "Anuncia el prefijo o corrige la política de control que lo filtra. El circuito de internet no tiene la culpa."
  breakout:
    says: "Una política de datos de {device} envía {traffic} a internet, aunque {host} está en la LAN de {peer}."
    fix: "Acepta tus propios prefijos en una secuencia anterior a la salida a internet. El circuito de internet no tiene la culpa."
tunnel_down:
  says: "{device} no tiene ningún túnel operativo[ hacia {peer}][ (sin {colors})], así que descarta {traffic}."
  shows: "Una traza no puede mostrar por qué ha caído un túnel."
  fix: "Revisa los circuitos de ambos extremos, y luego el historial de BFD, los tipos de NAT y los errores de replay de IPsec."
  lookup:
    says: "{device} descarta {traffic}: no encuentra un túnel por el que enviarlo."
  spare:
    says: "El túnel[ {color}] de {device} a {peer} está caído. Una traza no puede mostrar por qué: revisa el historial de BFD, los tipos de NAT y los errores de replay en ambos extremos."
routing_loop:
  says: "Los paquetes dan vueltas entre {members}[{?cause}, hasta que su TTL se agota en {device}]."
  fix: "Compara el origen del prefijo en estos routers y revisa la prevención de bucles en la redistribución."
  ttl:
    says: "El TTL se agota en {device} para {traffic}, lo que apunta a un bucle[ por {members}]."
next_hop_unresolved:
  says: "{device} descarta {traffic}: el siguiente salto hacia {host} no responde a ARP[ en {interface}]."
  fix: "Comprueba que el host o el siguiente salto está encendido, y su puerto de switch y su VLAN."
nat_failure:
  says: "{device} descarta {traffic}: la traducción NAT falla."
  fix: "Revisa el pool de NAT, sus límites de puertos y la configuración NAT de la interfaz de internet."
  redirect:
    says: "{device} descarta {traffic}: [la política de datos {policy}[, {rule}],|una política de datos] lo envía a NAT, donde no se puede enrutar."
    fix: "Acepta este tráfico en una secuencia anterior, para que no pase por NAT."
mtu_drop:
  says: "{device} descarta los paquetes grandes de {traffic}[ ({rate}%)]: superan la MTU del túnel[ en {color}] y no se pueden fragmentar."
  shows: "[{?mpls_label}Mpls, en esta causa, es la etiqueta del overlay y no un circuito.]"
  fix: "Ajusta el MSS de TCP, deja pasar el ICMP \"fragmentation needed\" o reduce el tamaño de los paquetes UDP."
qos_drop:
  says: "{device} descarta [el {rate}%|parte] de {traffic}: [la cola {queue}|una cola][ hacia {color}] está congestionada."
  shows: "[La cola llegó a {peak} de {limit} paquetes.][ La latencia es de {latency} ms.]"
  fix: "Revisa la clase del tráfico y el shaper. Pásalo a una cola mejor o añade ancho de banda."
  full:
    says: "En {device}, la cola {queue}[ hacia {color}] está llena y retrasa {traffic}."
  policer:
    says: "Un policer de {device} descarta [el {rate}%|parte] de {traffic}."
    fix: "Corrige el marcado del tráfico o sube la tasa de ese policer."
  licence:
    says: "{device} descarta [el {rate}%|parte] de {traffic}: ha alcanzado el caudal de su licencia."
    fix: "Sube el nivel de licencia o desvía tráfico de este router."
ipsec_drop:
  says: "IPsec en {device} descarta [el {rate}%|parte] de {traffic}: un error de replay, de integridad o de claves."
  fix: "Lee los contadores de descartes de IPsec en ambos extremos. Suele curarlo un rekey o una ventana de replay mayor, no un ticket al operador."
  overload:
    says: "{device} descarta [el {rate}%|parte] de {traffic}: su motor de cifrado está saturado."
    fix: "Revisa la carga del plano de datos, y desvía tráfico de este router o amplíalo."
other_drop:
  says: "{device} descarta [{?fatal}|el {rate}% de ]{traffic}, con la causa {cause}."
  shows: "No tengo ninguna regla para esta causa."
  fix: "Ejecuta el comando dos veces para ver subir el contador, y busca la causa o pásala al TAC de Cisco."
  unnamed:
    says: "{device} descarta [{?fatal}|el {rate}% de ]{traffic} y no dice por qué."
    shows: ""
    fix: "Ejecuta el comando dos veces mientras reproduces el problema, y mira qué contador sube."
wan_loss:
  says: "El camino[ {color}] de {device} a {peer} pierde el {rate}% de {traffic}."
  shows: "Medido sobre {packets} paquetes. Salieron de un router y no llegaron al otro."
  fix: "Si el enlace está lleno, alívialo. Si no, pasa al operador este circuito, el sentido y la hora. Mientras tanto, desvía el tráfico a otro color."
  all_colors:
    shows: "Varios transportes de {device} pierden paquetes a la vez, lo que apunta más a un router que a un operador."
    fix: "Revisa la carga del plano de datos de {device} y {peer} antes de llamar a un operador."
sla_violation:
  says: "{device} envía {traffic}[ por {color}] aunque ese túnel incumple su SLA[ {sla}][ (política {policy}[, {rule}])]."
  shows: "[Este flujo vio un {rate}% de pérdida[ y {latency} ms][, con {jitter} ms de jitter].]"
  fix: "Mira qué límite se incumple y repara ese circuito. Las medias de BFD van con retraso, así que la conmutación puede tardar."
  no_tunnel:
    says: "Ningún túnel de {device} cumple el SLA[ {sla}][ (política {policy}[, {rule}])]. Aun así envía {traffic}[ por {color}]."
    fix: "Mira qué límite se incumple y repara un circuito."
high_latency:
  says: "El camino[ {color}] de {device} a {peer} es lento: {latency} ms."
  fix: "Compara con el retardo habitual del circuito. Pregunta al operador por un cambio de ruta, o prefiere un color más rápido."
  server_side:
    says: "La red más allá de {device}, del lado del servidor, añade {latency} ms."
path_moved:
  says: "{device} movió {traffic} de {preferred} a {color}, como prevé su política app-route[ {policy}]: {preferred} no cumple el SLA. Revisa ese circuito."
  fix: "No hay nada que cambiar en la política."
  changed:
    says: "El camino cambió en {device} durante el flujo[, que terminó por {color}]."
  late_dpi:
    says: "{device} reconoció tarde la aplicación, y el flujo cambió de camino tras sus primeros paquetes."
  bypassed:
    says: "{device} no aplicó una acción de política a {traffic}, que puede ir por un camino no previsto."
connection_reset:
  says: "La conexión se rechaza más allá de {device}: {host}, o un equipo intermedio, responde con un reset."
  shows: "La SD-WAN transportó ambos sentidos."
  fix: "Pregunta al responsable del servidor si el servicio escucha en[ el puerto {port}| ese puerto], y revisa cualquier firewall intermedio."
  inspected:
    shows: "La SD-WAN transportó ambos sentidos. UTD inspeccionó el flujo y no dio ninguna alerta."
no_reply:
  says: "{device} entregó el tráfico[ por {interface}] y no volvió nada de {host}."
  shows: "Una traza no distingue entre un host caído, su firewall y una ruta de vuelta errónea."
  fix: "Pide al responsable del servidor que revise el host, su firewall y su ruta de vuelta hacia[ {client}| el cliente]."
  internet:
    says: "{device} envió el tráfico a internet[ por {interface}] y no volvió nada de {host}."
    shows: "Una traza no ve nada más allá de este router."
    fix: "Revisa el circuito de internet, y luego si el destino acepta vuestra dirección pública."

part:
  withheld: "un usuario cuyo nombre se omite"
  upstream: "este tráfico"
  downstream: "las respuestas"
  in: "de entrada"
  out: "de salida"
  sequence: "secuencia {sequence}"
  default: "acción por defecto"
  likely: "Probable: {claim}"
  share: "{count} de {asked} [{?one}flujo|flujos][; sin problemas: {worked}][{?unseen}; el servidor no llegó a [{?single}verlo|verlos]]"
  reference: "[traza {trace}, ]flujo {flow}"
  scope: "[{site_name} (sitio {site})|sitio {site}][, VPN {vpn}][, desde {source}][, hacia {name} ({destination})|, hacia {destination}|, hacia {name}|, hacia {toward_name} (sitio {toward})|, hacia el sitio {toward}][, {protocol}][, puerto {port}][, aplicación {application}]"
  trace: "[Traza {trace}|Traza guardada][ · {scope}]"
  aside: "Otro tráfico: {claim}"
  more: "{count} más; pide el detalle."

label:
  path: "Camino"
  evidence: "Evidencia"
  confirm: "Confirmar"
  fix: "Solución"
  also: "Además"
  symptom: "Síntoma"
  note: "Nota"
  changed: "Cambio"
  gaps: "Sin ver"
  next: "Siguiente"
  filter: "Filtro"
  before: "Antes"
  now: "Ahora"
  runbook: "Runbook"
  review: "Revisión"
  general: "En general"
  policies: "Políticas"
  flags: "Indicadores"
  upstream: "De cliente a servidor"
  downstream: "De servidor a cliente"
  when: "Cuándo"
  scope: "Alcance"
  watch: "Vigilancia"
  alarm: "Alarma"
  ruled_out: "Descartado"
  unknown: "Se desconoce"

healthy:
  says: "La SD-WAN transporta bien este tráfico: [{?one}el único flujo llegó|los {asked} flujos llegaron][{?moved}, aunque no por el camino preferido]."
  shows: "Sin descartes ni pérdidas relevantes[; {latency} ms por {color}]."
  next: "Si los usuarios siguen afectados, mira el cliente, el servidor o el DNS, o pídeme que vigile 30 minutos."
empty:
  says: "No vi tráfico que coincida, así que no puedo decir si funciona.[ La traza contiene otros {seen} flujos.]"
  next: "Revisa el sitio, la VPN y las direcciones; luego di \"comprueba de nuevo\" y abre una conexión TCP o UDP real: el ping no se traza. Si había tráfico, comprueba que llega al router y que este alcanza la dirección de Data Stream."
  edge_down: "{subject} está inalcanzable. Comprueba si el gateway de la LAN sigue apuntando a él."
unexercised:
  says: "No puedo decir que esté resuelto: otro tráfico funciona, pero el que fallaba no se volvió a intentar."
  next: "Haz la misma conexión que antes y di \"comprueba de nuevo\"."
unclear:
  says: "No puedo decirlo: no encontré ninguna causa en [{?one}el único flujo|{asked} flujos], pero la evidencia está incompleta."
  next: "Reproduce el problema y di \"comprueba de nuevo\", o abre la traza en el Manager."

gap:
  packet_detail: "el detalle de paquetes[ ({reason})]"
  active_flows: "los flujos aún en curso[ ({reason})]"
  readout: "el resumen de eventos[ ({reason})]"
  config: "la configuración de {subject}[ ({reason})]"
  config_changed: "la configuración que tenía {subject}: ha cambiado desde esta traza"
  config_later: "la configuración vigente durante esta traza: leí la de ahora"
  bfd: "las sesiones BFD de {subject}[ ({reason})]"
  routes: "las rutas OMP de {subject}[ ({reason})]"
  quality: "las estadísticas de túneles de {subject}[ ({reason})]"
  definitions: "las definiciones de políticas[ ({reason})]"
  changes: "el registro de auditoría[ ({reason})]"
  inventory: "el inventario[ ({reason})]"
  sampled: "la mayoría de los flujos: la traza se muestreó, como exige un hub si no das una dirección o un puerto"
  older_edge: "el detalle de las colas, que [{subject}|un router] no ofrece por su versión"
  offline: "el detalle de paquetes y las configuraciones, que una respuesta guardada no contiene"
  flows: "los últimos flujos[ ({reason})]"
  partial: "algunos flujos: el Manager entregó {subject}"
  unreadable: "partes de {subject} flujos, que no pude interpretar ({reason})"
  unexplained: "los flujos de un evento que el Manager señaló ({reason})"
  undecided: "el desenlace de un flujo que acababa de empezar"
  not_retried: "el tráfico que fallaba antes[ ({subject})]"
  not_retried_large: "una transferencia grande como la que fallaba[ ({subject})]"
  partly_retried: "otros pares de equipos que fallaban y no lo han reintentado: {subject}"
  other_color: "si {subject} ha mejorado: ningún flujo lo usó esta vez"
  one_way: "si el servidor recibió los paquetes UDP: se entregaron, y no hubo respuesta o quizá no se espera"
  path_ends: "por qué un flujo termina en [{subject}|su último salto] sin ningún descarte"
  edge_unreachable: "el tráfico por {subject}, que está inalcanzable"
  edge_failed: "el tráfico por {subject}, donde la traza no arrancó[ ({reason})]"
  edge_unsupported: "el tráfico por {subject}, que no admite NWPI"
  trace_failed: "parte de la traza, que terminó mal[ ({reason})]"

recheck:
  fixed: "Resuelto: el tráfico que fallaba ya pasa."
  unchanged: "Sin cambios. {claim}"
  changed: "Ha cambiado. {claim}"
  no_traffic: "Esta vez no vi tráfico, así que no puedo decir si algo ha cambiado."
  unclear: "No puedo decir si algo ha cambiado: la nueva evidencia está incompleta."

why:
  proven: "Está probado: se basa en lo que informó el propio {device}."
  likely: "Es probable, no está probado: se basa en una deducción y no solo en lo que dice un router."
  none: "El veredicto se basa en los contadores e indicadores de {asked} flujos."

flow:
  title: "Flujo {flow}: {source} → {destination}[ {protocol}][/{port}][ ({app})][, VPN {vpn}][, DSCP {dscp}][{?running}, aún en curso]"
  router: "[entra por {arrives}; ][sale por {leaves}[ ({kind})]; ][decisión: {decision}; ][descarta {drops}; ]"
  link: "{color}[, {packets} paquetes][, pérdida {loss}%][, {latency} ms|, latencia sin medir][, jitter {jitter} ms][, cola {queue} a {peak} de {limit}]"
  nothing: "No se vio ningún paquete en este sentido."
  others: "Otros flujos: {flows}. Di \"muestra el flujo N\"."
  figures: "[{loss}% pérdida][{?both} · ][{latency} ms]"
  internet: "internet"

short:
  acl_drop: "ACL"
  data_policy_drop: "Política de datos"
  sla_strict_drop: "SLA estricto"
  firewall_drop: "Firewall"
  firewall_state_drop: "Sin sesión en el firewall"
  security_block: "Bloqueo de UTD"
  no_route: "Sin ruta"
  tunnel_down: "Túneles caídos"
  routing_loop: "Bucle"
  next_hop_unresolved: "Sin respuesta ARP"
  nat_failure: "NAT falla"
  mtu_drop: "Supera la MTU"
  qos_drop: "Descartes de QoS"
  ipsec_drop: "Descartes de IPsec"
  other_drop: "Descartes"
  wan_loss: "Pérdidas"
  sla_violation: "SLA incumplido"
  high_latency: "Lento"
  path_moved: "Desviado"
  connection_reset: "Reset"
  no_reply: "Sin respuesta"
