"""Replies, commands and kinds of sentence, as regular expressions over tokens. Values show as labels like @site."""

from wansleuth.offline.patterns import either

GREETING = r"""
    hi+, hello+, hey+, hiya, howdy, yo(?! (no|estoy|tengo)), (good )?(morning|afternoon|evening), hola+, saludos
    buenas( tardes| noches)?, buen(os)? dias?, que tal( estas)?$, como estas, how are (you|things)( doing| today)?
    whats up$, (are )?you (there|alive|awake|online), any(one|body) (there|home|around|here), estas ahi
    hay alguien( ahi)?
"""
THANKS = r"""
    (many |muchas |mil )?(thanks?|thx|ty|cheers|gracias)( you| u)?( (so|very) much| a lot| again)?( (for
    |por)( \w+){1,4}$)?, (much |i )?appreciated?( it| that)?, (good|great|nice) (job|work|one|catch), well done
    buen trabajo, bye, adios, (that|this|it) (helped|helps|was (it|helpful|useful))( a lot)?
"""
PRAISE = "great, perfect, awesome, brilliant, excellent, nice, cool, got it, genial, perfecto, estupendo, entendido"
# Says nothing about what is wanted.
COURTESY = r"""
    please, pls, plz, kindly, por favor, porfa, bot, wansleuth, there, team, all$, everyone$, guys, folks, mate, a todos
    equipo$, oye, sorry, perdona?, h?mm+, um+, oh, ah, so, well, bueno, pues, just, simply, quick question, then, also
    ademas, (can|could|would|will) (you|u), (me )?(puedes|podrias), (i (want|need|would like)|id like) (you )?to
    (can|could|shall) we, lets, you can, ya puedes, go ahead and, quiero que, necesito que
"""
YES = r"""
    y, ye+s+, yeah?, yep, yup, sure( thing)?, ok(ay)?, k, alright, fine, go( ahead| for it| on)?, do( it| that| so)?
    proceed, confirm(ed)?, i (confirm|approve|agree), approved?, correct, (thats )?right, absolutely, of course
    sounds good, (run|start)( it| the (trace|watch))?, continue, lgtm, si+, vale, claro( que si)?, dale, adelante
    de acuerdo, hazlo, confirm(o|ado), aprobado, (lo )?apruebo, procede, venga, correcto, por supuesto, thats fine
    why not, oui, sim, ja
"""
NO = r"""
    n, no+, nope, nah, negative, not (now|yet|really|today|right now|needed|that one), never ?mind, nvm, no (need|way)
    (dont|do not)( (do|run|start|trace) (it|that)| bother)?, forget (it|that|about it), den(y|ied), reject(ed)?
    hold (off|on), skip( it| that)?, for now, por ahora, de momento, leave it, (maybe )?later, better not, wait
    (ahora|mejor|todavia|aun) no, no lo hagas, dejalo, olvidalo, no (hace falta|es necesario), espera, non, nao, nein
"""
_ACTIVITY = either(
    "trac(e|es|ing), watch(ing)?, monitor(ing)?, captur(e|ing), listening, looking, checking, nwpi, test"
)
_ACTIVIDAD = either("trazas?, vigilancia, captura, monitoreo, monitorizacion, rastreo, seguimiento, trace, prueba")
_WHERE = r"( (at|on|in|for|en|de))?( (the|la|el))?( @site( \w+)?| it| this| that)?"
# Matched against a whole clause.
STOP = rf"""
    (stop|cancel|abort|halt|quit|kill|end|terminate)( (it|that|this|everything|all|@trace)| ((the|this|that|my|our|your
    |all) )?((current|running|@site) )?{_ACTIVITY}{_WHERE})?( (right )?now| immediately| already| here)?
    (para|parar|pare|deten|detener|detenga|cancela|cancelar|aborta|abortar|termina|terminar|finaliza)( (todo|eso|esto
    |(la )?@trace)| ((la|el|esa|esta|las) )?{_ACTIVIDAD}{_WHERE})?( ya| ahora( mismo)?)?
    (para|deten|cancela|aborta)(lo|la|te), (ya )?basta( ya)?, alto, (thats )?enough( {_ACTIVITY})?, call it off
    (deja|dejar|para|parar) de (vigilar|trazar|monitor|captur|mirar|rastre|observ)\w*{_WHERE}( ya)?
    (no need to|dont) (keep )?{_ACTIVITY}{_WHERE} any ?(more|longer), no need to keep {_ACTIVITY}
    (ya )?no (vigiles|sigas)( vigilando)?( mas)?
    (turn|switch) off the {_ACTIVITY}, ya no hace falta (vigilar|que vigiles)
"""
_CONFIG = either(r"""
    acls?, access ?lists?, polic(y|ies), rules?, sequence, seq, routes?, interfaces?, tunnels?, sessions?, firewall
    config\w*, nat, qos, mtu, mss, templates?, router, edge, bfd, omp, bgp, sla, mpls, circuit, link, counters, changes?
    traffic, block, exception, politicas?, reglas?, secuencia, rutas?, interfaz, tunel(es)?, sesion(es)?, cortafuegos
    permit, plantilla, enlace, cambios?, trafico, bloqueo, gi\w*[0-9]
""")
# Matched at the start of a clause.
CHANGE = rf"""
    reboot, reload, restart(?! (the )?{_ACTIVITY}), shut ?down, (no )?shut, bounce, rekey, roll ?back, roll \w+ back
    revert, undo, unblock, (re)?configure, disable, enable, deactivate, whitelist, allow, permit, deny, block
    upgrade(?! (to|of|was|last)\b), fail( it| them)? ?over(?! (is|isnt|doesnt|not|fail\w+)\b), reroute, delete
    prioriti[sz]e, stop (blocking|dropping), turn (\w+ ){{0,3}}(off|on), open( up)?( the)? (@service|firewall|ports?)
    (remove|add|change|edit|modify|update(?! (me|on|from)\b)|set|clear|reset(?! by)|push|apply|create|move|switch|fix
    |increase|raise|lower|flush|detach|attach|deploy|force|put|take|bring|drop|kill|get rid of
    |correct)( \S+){{0,4}} {_CONFIG}
    (move|shift|steer|pin|send|mueve|pasa|manda) (\S+ ){{1,4}}(mpls|biz internet|public internet|lte|internet)
    (remove|change|edit) (it|that)$, make the change, apply (the|that|your) fix, (clear|reset) @site, haz (un )?rollback
    reinici(a|ar|alo), desactiv(a|ar|ala|alo), deshabilit(a|ar), habilit(a|ar), desbloque(a|ar|alo), bloque(a|ar)
    permit(e|ir), apag(a|ar), borr(a|ar|ala|alo), elimin(a|ar|ala|alo), revierte, revertir, deshaz, configur(a|ar)
    quital[ao], abr(e|ir) el @service
    (quita|cambia|anade|anadir|agrega|modifica|edita|aplica|crea|mueve|mover|pon|poner|sube|baja|limpia|activa
    |actualiza|corrige|arregla|resetea|levanta|pasa)r?( \S+){{0,4}} {_CONFIG}
"""
TRACE = r"""
    trace, tracing, nwpi, troubleshoot, diagnose, investigate, debug, capture, look (into|at), (take|have) a look, check
    test, verify, analy[sz]e, traza\w*, rastre\w+, diagnostica\w*, investiga\w*, revisa\w*, analiza\w*, captura\w*
    comprueba, comprobar, verifica\w*, mirar?, vistazo
"""
# A whole clause that asks for a look and does not say at what: at the rest of the message, or else at the last request.
BARE_CHECK = """
    ^(check|test|try|verify|confirm)( it| that| this)?$, ^mira a ver$
    ^(comprueba|comprobar|prueba|probar|verificar?|revisar?|validar?|confirmar)(lo)?$
"""
# Asks what something is or how it is done, whatever else the sentence holds.
KNOWLEDGE = r"""
    what (does|do) (\S+ ){1,8}(mean|do|stand for|indicate), meaning of, ^define, definition of, difference between
    ^whats? (\S+ ){1,3}means?
    ^how (do|can|should|would) (i|we|you|one), ^how to
    ^how (does|do|is|are) (\S+ ){1,5}(work|calculated|measured|chosen), runbooks?
    ^what (causes|can cause|happens (if|when))
    ^(what|which) command, ^when (does|should|do|would), que (significa|quiere decir|indica)n?, diferencia (hay )?entre
    ^who (do|should|can) (i|we) (call|contact|ask|page|escalate), ^a quien (llamo|llamamos|aviso|avisamos|escalo)
    para que sirve, ^como (se \w+|funcionan?|puedo|hago|arreglo|soluciono|configuro)
    ^que comando, ^que (causa|provoca)
"""
# At the start of a clause.
QUESTION = r"""
    whats?, which, hows?, when, whos?, where, why, is, are, was, were, do(es)?, did, has, can, could, should, will
    would, any, explain, describe, tell me, que, cual(es)?, como, cuando, cuant\w+, quien, donde, explica\w*, por que
    es, hay, se puede
"""
REFINEMENT = r"""
    (what|how) about, what if, ^and, ^now, ^also, ^but, ^only, ^just, same(?! (time|day)), instead, i meant?, actually
    ^try, ^use, make (it|that), ^sorry, ^no(?= [,.])
    other (way|direction), reverse(?! (@service|proxy|lookups?)), as well$, too$
    ^(change|switch) (\S+ ){0,2}to, ^(narrow|limit|filter), correction, this time
    ^y, ^ahora, ^tambien, ^pero, ^solo, que (tal|hay de), lo mismo, mism[oa], en (vez|lugar), (queria|quise) decir
    me refiero, ^prueba, ^mejor, ^perdon\w*, al reves, ^usa, esta vez, tambien$
"""
# Negative in form, but no complaint.
NO_REQUEST = """
    (dont|do not) (stop|cancel|know|understand|get it|remember), not sure, no (idea|clue), dunno, ni idea
    no (pares|canceles|entiendo|estoy segur[oa]), no (lo )?se$
"""
# Reports a repair, or that the fault is still there. Without a request of its own, either asks for another look.
SINCE_LAST_TIME = r"""
    (i|we|ive|weve|they|theyve|team)( have| has| just| already| now)* (fixed|changed|removed|updated|corrected|pushed
    |applied|reverted|rolled|added|edited|modified|made|deleted)
    ^(fixed|changed|removed|updated|corrected|pushed|applied|reverted|rolled|added|edited|deleted|done)
    acab(o|amos) de (aplic|cambi|quit|arregl|correg|modific)\w+
    (is|its|been|was|estar) (resuelto|sorted|resolved|fixed|removed|applied|pushed|corrected|reverted|updated|back up
    |restored), (fix|change|acl|policy|rule) (is )?(applied|removed|pushed|updated|done|in), still
    (he|hemos|han) (\w+ )?(cambiado|arreglado|quitado|corregido|aplicado|modificado|eliminado|borrado)
    (cambie|arregle|quite|corregi|aplique|modifique), (cambi|arregl|quit|aplic|modific)amos, corregimos, siguen?
    todavia, aun no
"""
# At the start of a clause: no trace is wanted, or none yet.
NOT_NOW = r"""
    (dont|do not|no need to|never) (bother )?(re ?)?(trac|check|test|watch|monitor|try|run|start)\w*
    no (traces(?! (in|of|on|at)\b)|compruebes|pruebes|vigiles|repitas|hagas|lances|inicies)
    no (hace falta|es necesario) (que )?(traz|trac|compr|prob|prueb|vigil)\w+
    (i|we|they) (havent|have not|didnt|did not) (\w+ )?(fix|chang|push|appl|touch|remov)\w*
    (ill|(i|we|they) will|(im|i am|were|we are) going to) (re ?(test|check)|fix|change|push|apply)
    (ill|(i|we|they) will) (test|check|try)( it)? (again|later|tomorrow|after)
    ((aun|todavia) )?no (l[oa] )?(he|hemos|han) (arregl|cambi|aplic|toc|correg)\w+
    (l[oa] )?(probar|comprobar|arreglar|cambiar)(e|emos)
"""
# Takes back the site of the last request.
WRONG_SITE = """
    ^not( (in|at|from))? @site$, ^no (es|era)( (en|desde))? @site$, ^no @site$, wrong (site|branch|office)
    (equivoque|equivocado) de (sitio|sede|oficina)
"""
EVERY_PORT = """
    (all|any|every|other)( the)? (ports?|protocols?|services?), (without|no|drop|remove|lose)( the)? port filter
    (todos los|cualquier|otros|resto de( los)?) (puertos?|servicios?)
"""
ALL_TRAFFIC = """
    everything, anything else, (all|any|other|rest of)( the)? traffic
    all( the)? (apps|applications), (without|no|drop|remove|lose)( (the|any))? filters?, unfiltered
    todo (el trafico|lo demas|va|esta|falla), resto del trafico, todas las aplicaciones, sin filtros?
"""
