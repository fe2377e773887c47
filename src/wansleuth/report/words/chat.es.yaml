greeting: "Hola. Dime qué falla y desde dónde, o pregunta qué está caído. Di \"ayuda\" para saber más."
thanks: "De nada."
unsure: "No estoy seguro de qué quieres decir, así que no he hecho nada."
cannot: "No puedo hacer eso, o no lo he entendido. Di \"ayuda\" para ver qué sé hacer."
read_as: "Entendido como: {command}"
pick: "Pulsa un botón, o envía su número."
two_faults: "\"solución\", \"comprueba de nuevo\" y \"redacta un informe\" se refieren al primer fallo. Para el otro, añade su sitio, como en \"solución SITIO\"."
not_looked_at: "No he mirado {subject}."
unseen_thread: "No puedo ver los mensajes anteriores de este hilo, así que dame los detalles."
read_only: "Nunca cambio la red: solo inicio y paro mis propias trazas. Di \"solución\" para ver las líneas que pegar, y \"comprueba de nuevo\" cuando hagas el cambio."
no_case: "Aún no tengo ninguna traza en esta conversación. Dime qué falla y desde dónde, o di \"estado\"."
no_runbook: "Ninguno de mis runbooks trata de eso."
runbook_says: "[{?team}Vuestro runbook dice|En general, y no como hallazgo en tu red]: {text}"
unmatched: "Los routers no reconocieron como {application} ningún flujo que falle, así que puede ser otro tráfico. {claim}"
partial: "No puedo darlo por sano, porque parte de tu mensaje quedó sin responder. De lo que he trazado: {claim}"
still_open: "Esto no descarta el fallo trazado antes: {claim}"
aside: "El fallo anterior sigue abierto: \"comprueba de nuevo\", \"solución\" y \"redacta un informe\" se refieren a él."
nothing_pending: "Aquí no hay nada pendiente de respuesta. Para contestar a una pregunta mía, responde en su hilo."
ping: "El ping no se traza: NWPI solo ve TCP y UDP. Prueba con una conexión real."
by_rules: "respondido con reglas, sin modelo"
help: |
  Describe el problema en un mensaje: lo trazaré y te diré la causa. Estos comandos siempre funcionan:
  Trazar: "traza Lisbon a 10.1.1.5 tcp/22". Después, "comprueba de nuevo", "compara con Porto", "vigila 30 minutos", "para".
  Ahora: "estado", "estado Lisbon", "túneles en Lisbon", "rutas en Lisbon hacia 10.1.1.5", "top Lisbon".
  Equipos: "routers", "routers Lisbon", "certificados", "interfaces Lisbon", "vecinos Lisbon".
  El pasado: "historial Lisbon ayer 15:00", "¿qué ha cambiado en Lisbon?", "circuitos por carga últimos 7 días".
  Configuración: "política 10.2.2.2 a 10.1.1.5 tcp/22", "muestra la política en Lisbon", "alcance 10.1.1.5 tcp/22", "solución".
  Un cambio: "línea base CHG42", "compara con la línea base CHG42", "¿qué cambio fue?".
  Para luego: "avisa Lisbon", "silencia Lisbon durante 2 horas", "resumen diario 08:00", "programaciones".
  Sobre una respuesta: "¿por qué?", "más corto", "más detalle", "muestra el flujo 2", "redacta un informe", "informe para el operador".
  Además: "¿dónde está sap.example.com?", "lista los sitios", "lista las trazas", "lee la traza 32", "¿qué significa TailDrop?".

beside:
  title: "Desde {site}: {claim}"
  place: "[{name}|el sitio {site}]"
  site: "[{name}|Sitio {site}]"
  same: "[{?faulty}Los dos sitios dan con el mismo fallo, así que no es solo {there}.|El tráfico va igual desde los dos sitios.]"
  differs: "[{?faulty}Hay un fallo tanto desde {there} como desde {here}, pero no el mismo.|El mismo tráfico falla solo desde uno de los dos sitios.]"
  unclear: "Una de las dos trazas no llegó a una conclusión, así que no puedo decir si los sitios difieren."

ask:
  no_site: "¿En qué sitio están los usuarios afectados?"
  site_needed: "¿De qué sitio se trata?"
  unknown_site: "No conozco ningún sitio ni router llamado {subject}. ¿A qué sitio te refieres?"
  which_site: "Eso encaja con varios sitios. ¿A cuál te refieres?"
  unknown_address: "No encuentro {subject} en las subredes ni en las rutas de ningún sitio. ¿En qué sitio está?"
  overlap: "{subject} existe en varios lugares. ¿A cuál te refieres?"
  no_vpn: "¿En qué VPN va el tráfico en el sitio {subject}?"
  unknown_vpn: "Ese sitio no tiene la VPN de servicio {subject}. ¿En qué VPN va el tráfico?"
  address: "{subject} no es una dirección válida. ¿Cuál es la correcta?"
  port: "{subject} no es un puerto válido. ¿Qué puerto es, del 1 al 65535?"
  vpn: "{subject} no es una VPN válida. ¿En qué VPN va el tráfico?"
  minutes: "No puedo usar {subject} como duración. ¿Cuántos minutos, de 1 a 1440?"
  source_elsewhere: "{subject} no está en el sitio que has nombrado, así que una traza allí no vería nada. ¿En qué sitio está el cliente?"
  what_fails: "Ese es el estado del sitio, no una prueba de su tráfico. ¿Qué falla allí, y a qué intenta llegar?"
  which_traffic: "No he sabido qué tráfico trazar, así que no he trazado nada. ¿Dónde está el cliente, y a qué intenta llegar?"
  value: "No puedo usar {subject} ahí. Di \"ayuda\" para ver los comandos."
  two_ends: "¿Desde dónde y hacia dónde? Di, por ejemplo, \"política 10.2.2.2 a 10.1.1.5 tcp/22\"."
  choices: "Opciones"
  place: "[{site_name} (sitio {site})|sitio {site}[ ({name})]][, VPN {vpn}[ ({vpn_name})]]"

trouble:
  unreachable: "No puedo conectar con el SD-WAN Manager[ ({detail})]. Revisa VMANAGE_URL y el camino de red hasta él, y vuelve a preguntar."
  busy: "El SD-WAN Manager está demasiado ocupado para responder[ ({detail})]. Vuelve a preguntar en un minuto."
  tls: "No puedo verificar el certificado TLS del SD-WAN Manager[ ({detail})]. Pon en VMANAGE_CA_BUNDLE el certificado de su CA."
  login_refused: "El SD-WAN Manager rechazó mi inicio de sesión: la contraseña o la clave de API es incorrecta, o la cuenta está bloqueada. Corrige VMANAGE_USER y VMANAGE_PASS, o VMANAGE_API_KEY.[ Para evitar un bloqueo, no probaré las mismas credenciales durante {minutes} min.]"
  password_expired: "El SD-WAN Manager exige cambiar la contraseña de mi cuenta. Cámbiala allí y actualiza VMANAGE_PASS."
  forbidden: "A mi cuenta del SD-WAN Manager le falta un permiso[ ({detail})]. Necesita lectura y escritura en Device Monitoring; \"wansleuth doctor\" comprueba el resto."
  missing: "Este SD-WAN Manager no ofrece una llamada que necesito[ ({detail})]. Ejecuta \"wansleuth doctor\" para ver cuál."
  too_large: "La respuesta del SD-WAN Manager es demasiado grande[ ({detail})]. Vuelve a preguntar con una dirección o un puerto."
  malformed: "No puedo leer la respuesta del SD-WAN Manager[ ({detail})]. Ejecuta \"wansleuth doctor\" e informa de lo que diga."
  data_stream_off: "No puedo trazar: Data Stream está desactivado en el SD-WAN Manager. Actívalo en Administration > Settings > Data Stream y vuelve a preguntar."
  refused: "El SD-WAN Manager se negó[: {detail}]. Resuélvelo y vuelve a preguntar."
  edges_unreachable: "No puedo trazar ahí: el Manager no alcanza {subject}. Revisa su alimentación, sus circuitos y sus conexiones de control, o traza desde el otro extremo."
  edges_unsupported: "No puedo trazar ahí: {subject} no admite NWPI, que necesita IOS XE 17.4 o posterior. Traza desde el otro extremo."
  no_slot: "No quedó ningún hueco libre para trazar en el sitio {subject}. Para en el Manager una traza que ya no haga falta y vuelve a preguntar."
  start_failed: "La traza no arrancó en el sitio {subject}[: {detail}]. Revisa el router en el Manager y vuelve a preguntar."
  unknown_trace: "El Manager no tiene ninguna traza {subject}. Di \"lista las trazas\" para ver las que tiene."

progress:
  starting: "⏳ Estoy iniciando una traza: {scope}."
  not_run: "⏳ Solicitado: {scope}."
  proven: "Una traza lo demostró hace [{?just}menos de un minuto|{age}], para [{?exact}el mismo tráfico|el tráfico de un vecino al mismo servidor]: {claim}"
  waiting: "⏳ Todos los huecos de traza están ocupados. La tuya espera turno: {scope}."
  live: "🔎 La traza está activa: {scope}. Reproduce el problema ahora, con una conexión real (el ping no se traza). Escucharé hasta {seconds} s."
  done: "🔎 La traza ha terminado: {scope}."

approval:
  ask: "Esto necesita aprobación: [{?watch}una vigilancia|una traza][ de {minutes} minutos] en el {scope}. ¿Adelante?"
  how: "Pulsa un botón, o escribe \"sí\" o \"no\", en menos de {minutes} min.[{?several} La respuesta vale para todo.]"
  why: "Una persona debe aprobar una traza en un sitio que el administrador haya marcado, una de más de 15 minutos y una que el mensaje parece descartar.\n{subject}"
  say_so: "{subject}\nDi \"sí\" para aprobarlo, o \"no\"."
  refused: "Entendido. No he iniciado nada."
  expired: "Esa petición ha caducado o fue sustituida, y no he iniciado nada. Pídelo de nuevo si aún lo necesitas."

button:
  details: "Detalle"
  recheck: "Trazar de nuevo"
  fix: "Solución"
  write_up: "Informe"
  approve: "Sí, adelante"
  refuse: "No"

watch:
  started: "Vigilo durante {minutes} minutos: {scope}. No diré nada hasta ver un fallo. Di \"para\" para terminar."
  seen: "La vigilancia ha visto esto. {claim}"
  summary: "La vigilancia ha terminado: {scope}."
  stopped: "He parado la vigilancia: {scope}."
  replaced: "He terminado la vigilancia anterior: {scope}."
  blind: "La vigilancia no puede trazar ahora mismo y seguirá intentándolo. {claim}"
  tally: "Trazas: {rounds}. Con fallo: {faults}. Limpias: {clean}. Sin tráfico útil: {empty}.[ Intentos que no pudieron ejecutarse: {failed}.]"
  nothing_seen: "No vi tráfico, así que no puedo decir que funcione."
  account: "De {began} a {until}: {scope}."
  running: "La vigilancia sigue en marcha."

news:
  of_the_thread: "Esto es lo que sé de este hilo. Di \"estado\" para ver la red ahora."
  title: "Nada nuevo desde {when}. Di \"comprueba de nuevo\" para otra traza."

stop:
  done: "Parado. He cancelado la petición y su traza, si la tenía."
  nothing: "No hay nada en marcha en esta conversación."

refusal:
  stranger: "Lo siento, no estás en la lista de usuarios de este bot. Pide a su administrador que te añada a WEBEX_ALLOWED_USERS."
  too_long: "Ese mensaje es demasiado largo: el límite es de {limit} caracteres. Envía lo esencial: qué falla, desde dónde y hacia dónde."
  too_many: "Son más de {limit} peticiones en un minuto, así que he omitido esta. Vuelve a preguntar en un minuto."
  no_text: "Solo puedo leer texto. Dime qué falla y desde dónde."
  unknown_button: "No conozco ese botón. Dime qué necesitas, o di \"ayuda\"."
  failed: "Algo ha fallado por mi parte y no he podido terminar. Vuelve a preguntar; si se repite, da esta referencia al administrador: {reference}."

lookup:
  sites: "{count} sitios[, de los que muestro {shown}]:"
  traces: "Las últimas trazas del Manager. Di \"lee la traza N\"."
  no_traces: "El Manager no tiene ninguna traza."
  located: "{address} está en: {places}."
  not_located: "No encuentro {address} en las subredes ni en las rutas de ningún sitio."
  no_flow: "La traza {trace} no tiene ningún flujo {flow}.[ Tiene: {flows}.]"
  no_flows: "La traza {trace} no contiene flujos que mostrar."

explain:
  title: "Cómo lo obtuve: {calls} llamadas al modelo, {tokens} tokens, {seconds} s."
  step: "{action}[ · {seconds} s][ · {tokens} tokens][ · guarda: {guard}]"

label:
  model: "Modelo"
  unanswered: "Sin responder"
  compared: "Comparación"
  also_read: "También leído"
  did_you_mean: "¿Querías decir?"
