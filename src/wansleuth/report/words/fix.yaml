en:
  fix:
    title: "The narrowest fix for the [{?proven}proven|predicted] drop on {device}: {rule}."
    label:
      {paste: "Paste", moved: "Moved", rollback: "Rollback", manager: "Manager", add: "Add", opens: "Opens",
       checked: "Checked", next: "Next block", first: "First", fault: "Fault"}
    moved: "[{?firewall}A new class goes last, so these rules are entered again after it, unchanged|No number is free ahead of the drop, so it is entered again, unchanged]: {moves}."
    unknown_management: "It does not say who manages {device}. Under a template or configuration group, make the change there instead."
    edit:
      central: "Edit the centralized data policy {policy} and activate it. It cannot be changed on the router."
      template: "{device} is under [template {name}|a template], so a CLI change would be lost. Edit [{policy}|the firewall] there and push it."
      group: "{device} is under [configuration group {name}|a configuration group], so a CLI change would be lost. Edit [{policy}|the firewall] there and deploy it."
    add: "[A zone pair {zones}|Ahead of sequence {before}|After the last sequence], with [the actions of sequence {like} ({action})|action {action}]: {rules}."
    remove: "Delete what you added, and [{?central}activate|push] again."
    opens: "{opens}, and nothing else.[{?central} The same goes for every site of its list: {shared}.| It also takes effect on {shared}.]"
    passes: "With this change in the parsed configuration, the traffic and its replies pass."
    passes_here: "With this change in the parsed configuration, this rule no longer drops the traffic."
    still_blocked: "With this change in the parsed configuration, there is still a block."
    more: "[{?partial}More flows failed than this covers. ][The trace found other causes too ({others}), which this does not touch.]"
    deliberate: "The block may be deliberate: ask the policy's owner."
    footer: "I changed nothing. Once it is in, say \"check again\"."
    none:
      no_fault: "There is no open fault to fix. Ask for a trace, or whether some traffic is allowed."
      not_a_policy: "I have no commands: the fault on {device} is not a drop rule of an ACL, a firewall or a data policy."
      rule_unknown: "I have no commands: I do not know which rule on {device} drops this traffic."
      not_found: "I have no commands: as {device} is configured now, I do not find that rule dropping this traffic. If it was changed, say \"check again\"."
      unread: "I have no commands: the policy of {device} could not be read[ ({detail})]."
      needs_port: "Which port should get through {device}? I open only what is needed. Ask again with it, as in \"policy 10.1.1.5 to 10.2.2.9 tcp/443\"."
      too_wide: "I have no commands: this would take too many rules on {device}. Ask about one host or subnet and one port."
      no_room: "I have no commands: too many rules on {device} would have to move. Make room ahead of the one that drops this."
      odd_name: "I have no commands: a name in the policy on {device} is not safe to paste."
es:
  fix:
    title: "El cambio mínimo para el descarte [{?proven}probado|previsto] en {device}: {rule}."
    label:
      {paste: "Pega", moved: "Se mueve", rollback: "Marcha atrás", manager: "Manager", add: "Añade", opens: "Abre",
       checked: "Comprobado", next: "Otro bloqueo", first: "Antes", fault: "Fallo"}
    moved: "[{?firewall}Una clase nueva va al final, así que estas reglas se vuelven a poner detrás, sin cambios|No hay número libre antes del descarte, así que se vuelve a poner, sin cambios]: {moves}."
    unknown_management: "No dice quién gestiona {device}. Si usa una plantilla o un grupo de configuración, haz el cambio allí."
    edit:
      central: "Edita la política de datos centralizada {policy} y actívala. No se puede cambiar en el router."
      template: "{device} usa [la plantilla {name}|una plantilla], así que un cambio por CLI se perdería. Edita allí [{policy}|el firewall] y aplícala."
      group: "{device} usa [el grupo de configuración {name}|un grupo de configuración], así que un cambio por CLI se perdería. Edita allí [{policy}|el firewall] y despliégalo."
    add: "[Un par de zonas {zones}|Antes de la secuencia {before}|Tras la última secuencia], con [las acciones de la secuencia {like} ({action})|la acción {action}]: {rules}."
    remove: "Borra lo añadido y vuelve a [{?central}activar|aplicar]."
    opens: "{opens}, y nada más.[{?central} Vale para todos los sitios de su lista: {shared}.| También afecta a {shared}.]"
    passes: "Con este cambio en la configuración leída, el tráfico y sus respuestas pasan."
    passes_here: "Con este cambio en la configuración leída, esta regla ya no descarta el tráfico."
    still_blocked: "Con este cambio en la configuración leída, aún queda un bloqueo."
    more: "[{?partial}Fallaron más flujos de los que esto cubre. ][La traza encontró además otras causas ({others}), que esto no toca.]"
    deliberate: "El bloqueo puede ser intencionado: pregunta al responsable de la política."
    footer: "No he cambiado nada. Cuando esté aplicado, di \"comprueba otra vez\"."
    none:
      no_fault: "No hay ningún fallo abierto. Pide una traza, o pregunta si un tráfico está permitido."
      not_a_policy: "No tengo comandos: el fallo de {device} no es una regla de descarte de ACL, de firewall ni de política de datos."
      rule_unknown: "No tengo comandos: no sé qué regla de {device} descarta este tráfico."
      not_found: "No tengo comandos: con la configuración actual de {device}, no veo que esa regla descarte este tráfico. Si ya se cambió, di \"comprueba otra vez\"."
      unread: "No tengo comandos: no pude leer la política de {device}[ ({detail})]."
      needs_port: "¿Qué puerto debe pasar por {device}? Solo abro lo necesario. Vuelve a preguntar con él, como en \"policy 10.1.1.5 to 10.2.2.9 tcp/443\"."
      too_wide: "No tengo comandos: harían falta demasiadas reglas en {device}. Pregunta por un host o una subred y un puerto."
      no_room: "No tengo comandos: habría que mover demasiadas reglas en {device}. Haz sitio antes de la que lo descarta."
      odd_name: "No tengo comandos: un nombre de la política de {device} no se puede pegar con seguridad."
