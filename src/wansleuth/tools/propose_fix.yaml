- en: ["fix [<site>]", "fix (for | at) <site>"]
  es: ["solucion [<site>]", "solucion (para | en | de) <site>"]
  examples: |
    what do i type to fix it?
    how do i fix it?
    how can we fix this?
    what's the fix?
    suggest a fix
    what should i change?
    what needs to change to allow it?
    which commands do i need?
    give me the config to paste
    show me the cli for it
    how do i let this traffic through?
    how do we open that up?
    what is the smallest change that permits it?
    draft the rule change, i will apply it myself
    write the acl entry that would permit it
    what's the remedy?
    how would you solve it?
    fix for SITE please
    what do i need to add for PORT to work?
    i need the change and its rollback
    ¿cómo se arregla?
    ¿qué tengo que cambiar?
    dame los comandos para corregirlo
    propón una solución
    ¿qué regla hay que añadir?
    comment corriger ça ?
    que faut-il changer ?
    wie behebe ich das?
    was muss ich ändern?
    como resolvo isso?
    o que preciso mudar?
    come si risolve?
    どう直せばいいですか？
    ok what do i type to fix it
    fix
    how do we fix it?
    what change would allow it?
    ¿cómo lo arreglo?
    quelle commande faut-il passer pour corriger?
    como corrigir?
    直し方を教えてください。
    ok so what needs changing for SITE?
    what would we have to add?
    suppose we wanted the first one open, how?
    propose a fix
    give me the commands
    show me the lines to let it through
    what would the fix look like?
    what would we have to edit so the first one, ADDRESS, is allowed?
    proponme el cambio para permitirlo
    what would we have to change to let it through?
    so back to the blocked one at SITE, what rule change do you suggest
    how do we unblock it
    anyway. how do we unblock it
    what would we have to change for the first one
    show me the acl edit, dont apply
    what would the rule need to look like so i can attach it to the change
    ok so whats the smallest change that gets PORT through
    give me the fix
    what do i change
    what would sort it out?
    what's the change we need?
    how do we get it working?
    how to unblock
    what's the solution?
    what config would allow it?
    cli please
    commands to fix?
    spell out the change for me
    which line do i add?
    how would i permit that flow?
    what would it take to open it?
    show the proposed change, don't apply it
    prepare the config change
    recommend a correction
    how do i make it work?
    what should the rule be instead?
    give me something to paste into the router
    what's the minimal edit?
    ¿cómo lo permito?
    ¿cuál es el arreglo?
    ¿qué cambio hace falta?
    pásame la configuración para abrirlo
    propose une correction
    wie lautet die lösung?
    me passa os comandos para liberar
    cosa devo cambiare?
