"""The wordings that mark an intent wherever they stand in a clause. Values show as labels like @site."""

from wansleuth.reader.reading import Intent

_IT = r"(it|that|this|things|everything|@service|@site|(the )?\w+)"
# Found anywhere in the message, and tried in this order.
ANYWHERE: dict[Intent, str] = {
    "write_up": r"""
        write (\w+ ){0,3}up, writeup, hand ?(over|off), post ?mortem, rca, incident (report|summary)
        document (it|this|that)
        (write|draft|prepare|make|create|generate|give|need|produce|put together|compose) (\w+ ){0,4}(report|ticket
        |email|note|notes)
        (summar\w+|something|text|report|notes?) (\w+ ){0,5}(for|to|into|in) (the|a|my|our) (\w+ )?(ticket|carrier|team
        |isp|provider|manager|boss|shift|tac|case)
        (write|draft) (\w+ ){0,2}summary, escrib\w+ un resumen, redact\w+, documenta(lo|r)?, traspaso, escribelo
        (haz|hazme|hacer|prepara\w*|genera\w*|escrib\w+|dame|necesito|crea\w*) (\w+ ){0,2}(informe|reporte|correo|parte)
        (resum\w+|texto|informe|algo) (\w+ ){0,3}para (\w+ en )?(el|la|los|mi) (\w+ )?(ticket|operador\w*|proveedor
        |equipo|incidencia|turno|cambio|relevo|jefe|caso), ^(report|informe)$
    """,
    "explain": r"""
        how (did|do|d) you (get|know|find|work|figure|reach|arrive|come|conclude|determine|decide|diagnose)\w*
        howd you \w+
        (show|explain|list|give)( me)? (your|the) (work|working|workings|steps|reasoning)
        (walk|talk) me through (your|how|what)
        (what|which) (steps|tools|checks) (did|were) \w+, what did you (do|check|run|look at), your (reasoning|steps)
        explain (how you|yourself)
        where did (you get|that come), what (is|was) (that|this) based on, (did|do|are) you bas(e|ing)
        whats (that|this) based on, how (can you be|are you) (so )?sure
        what makes you (say|think)
        como (lo |te )?(has|sabes|supiste|llegaste|averiguaste|obtuviste|sacaste|dedujiste|determinaste|encontraste
        |descubriste)
        que (pasos|herramientas) \w+, tus? (razonamiento|pasos), de donde (sacas|sacaste|has sacado|sale)
        en que te basas, que (hiciste|has hecho)
    """,
    "show_flow": r"""
        @flow
        ^(show|open|display|list|muestra\w*|abre|ver|ensename)( me)?( (the|that|el|los|ese))?( \w+)? (flows?|flujos?)$
    """,
    "read_trace": r"""
        @trace
        (read|open|show|analy[sz]e|diagnose|look at|review|what (did|does)|whats in|results? of)( me)? (the|my
        |that) (last|latest|previous|most recent|existing|newest) trace
        (lee|abre|muestra\w*|analiza|revisa|mira) la (ultima traza|traza anterior|traza mas reciente)
    """,
    "list_traces": r"""
        (list|show|see|display|any|which|what|recent|existing|running|active|previous|past|many)( \w+){0,3} traces
        ^traces( \S+){0,3}$
        trace (list|history), is (there )?(a|any) trace (already )?running, ^trazas( \S+){0,3}$, hay alguna traza
        (lista\w*|muestra\w*|ver|que|cuales|cuantas|hay|dame|ensename|ultimas|historial)( \w+){0,3} trazas
    """,
    "list_sites": r"""
        ^(list|show|display|give|get|tell)( \w+){0,4} (sites|routers|edges|branches|devices|locations|inventory)
        site list
        ^(what|which|how many)( are)?( \w+){0,2} (sites|routers|edges|branches|devices|locations)
        ^(sites|inventory|sitios|sedes|inventario)$
        ^(lista\w*|muestra\w*|mostrar|ver|que|cuales|cuant[oa]s|dame|dime|ensename)( \w+){0,3} (sitios|sedes|sucursales
        |routers|oficinas|inventario)
    """,
    "watch": r"""
        ^watch, watch (it|this|that|for|the|over|traffic|@\w+), (a|to|and|keep|start) watch(ing)?
        ^monitor(?! (shows|says|is)\b)
        (and|to) monitor, monitor (it|this|that|for|@\w+)
        (keep|start|continue) (on )?(monitoring|checking|tracing|looking|listening)
        stay (on|with) (it|this|that), (shout|yell|holler|alert|flag it|report back) (if|when), in case it \w+
        catch it (when|if|next)
        leave (it|the trace|a trace) running, keep (it|the trace|a trace) (running|going), look out for
        por si (\w+ )?(vuelve|pasa|falla|cae|repite)
        un ojo (\w+ ){0,2}@minutes, sigue (mirando|trazando|comprobando|observando), dejal[ao] (corriendo|en marcha)
        keep (an |your )?eye, keep tabs, ^observe
        (let me know|tell me|alert me|notify me|ping me|warn me|@ping me) (if|when) (\S+ ){1,5}(again|happens|recurs
        |back|drops|fails|breaks)
        vigil(a|ar|alo|ala|arlo|es|ando), monitor(ea|iza)(r|lo|la|rlo|ndo)?, ^observa(lo|r)?, supervisa(r|lo)?
        (estate|quedate|mantente) (atento|pendiente)
        avisa(me|nos)? (si|cuando), haz (un )?seguimiento
    """,
    "recheck": rf"""
        re ?(check|test|try|run|trace|verify|do|validate)(ing)?, ^again$, ^(the )?same again, one more (time|go|try)
        once more, ^repeat
        ^(\S+ )?(check|test|try|run|trace|look|verify|do|go)( \S+){{0,5}} again
        another (go|try|look|trace|test|shot|run), ^(go )?back to (the )?@site (problem|issue|one), a lo de @site
        ^(check|test|try|verify|look)( it| that)? now$, ^(and|how about|what about|y) (now|ahora)$
        (did|has) (that|it|this|(the|my|our) \w+) (fix|help|work|solve|do)\w*
        (does|is|are) {_IT} (work|working|ok|okay|fixed|better|resolved|good|back|up|fine|passing|getting through) (now
        |yet|again)
        (gone( away)?|cleared( up)?|recovered|sorted)( now| yet)?$, desaparec\w+
        ^(does|is|are|can) (?!.* (not|down|broken|failing) )(\S+ ){{1,9}}(work|working|ok|fixed|better|@site
        |@address) (now|yet)$
        is {_IT} (fixed|resolved|solved|still), does {_IT} still
        (see|check|confirm|verify) (if|whether|that) (its|it|that) (is |has )?(fixed|work\w*|help\w*|resolved|ok)
        (?<!no )(is it|its|are we) (\w+ )?(good|ok|working|back) now
        (see|check|confirm|verify) (if|whether|that) (\S+ ){{1,4}}(now|fixed|helped|resolved), a ver (si )?ahora
        si (ya|ahora) \w+, fresh (trace|look|run), otra (traza|prueba)
        should (\w+ ){{1,2}}now, any better, ^(fixed|better|working)( now)?$, how (does it look|is it|is it looking) now
        ^works now$, (verify|confirm|validate|test) (the|my) (fix|change)
        (vuelve|volver|vuelva) a (prob|comprob|mir|revis|traz|intent|lanz|verific|ejecut|hac|rastre)\w+
        rep(ite|etir)\w*, reintent\w+, ^(otra vez|de nuevo|una vez mas)$
        ^(\S+ )?(prueba|probar|comprueba|comprobar|mira|revisa|traza|intenta|verifica|lanza|haz|ejecuta
        |chequea)\w*( \S+){{0,4}} (otra vez|de nuevo|nuevamente|una vez mas)
        ^(prueba|comprueba|mira|revisa|verifica)\w* ahora$, (?<!no )(funciona|va|va bien) (ya|ahora)
        (ya|ahora) (funciona|va)(?! (mal|lent\w+|muy))
        (esta|quedo|ha quedado|se ha|se) (ya )?(arregl|resuel|resolv|solucion)\w+, ya deberia \w+
    """,
    "locate": r"""
        (where is|wheres|where does|where do i find|where can i find|locate|find|look ?up|who (has|owns)|whose is
        |where)( \w+){0,3} @address(?! (being|getting|dropped|blocked|to|->))
        (which|what) (\w+ ){0,2}(site|vpn|vrf|router|branch|edge|office)( \w+){0,5} @address
        @address (\w+ ){0,3}(where|whose|who owns|(which|what) (site|vpn|branch))
        (donde (esta|se encuentra|vive|queda|cae)|localiza\w*|ubica\w*|busca|encuentra|de quien es
        |de donde es)( \w+){0,3} @address
        (que|cual) (sitio|sede|vpn|vrf|router|sucursal|oficina|site)( \w+){0,5} @address
        @address (\w+ ){0,2}(donde|que (sitio|sede)), ^(where is|wheres|donde esta) @site$
    """,
    "changes": r"""
        (what|whats|anything|something|who|anyone|anybody|someone|config|policy|policies)( has| have| was| got| been
        | else){0,2} (changed|modified|pushed|touched|edited)
        (any|recent|latest|last|list|show|what|which)( \w+){0,3} (changes|pushes), audit (log|trail)s?
        change ?(log|history), ^changes, when (was|did) (\w+ ){1,3}(changed?|modified|pushed|edited)
        (quien|cuando) (se )?l[oa] (cambio|toco|modifico|ha (cambiado|tocado|modificado))
        did (\w+ ){1,3}(change|touch|push|modify), (was|is) there a (\w+ )?(change|push)
        (?<!after )(?<!since )(?<!the )last (\w+ )?(change|push), (was|whats|is) the last (\w+ )?(change|push)
        (que|quien|algo|alguien) (se )?(ha |han )?(cambi(o|ado|aron)|toc(o|ado)|modific(o|ado))
        (cambi|modific|toc)(ado|o|aron) (algo|algun[oa]?|alguien)
        (hubo|habido|hay|ultimos?|algun|que|muestra\w*|lista\w*)( \w+){0,2} cambios?, ^cambios, auditoria
    """,
    "tunnels": r"""
        tunnels?, bfd, tunel(es)?, tlocs?
        (is|are) (the )?(mpls|biz internet|public internet|lte|\w+ (links?|circuits?)|links?|circuits?|transports?) (up
        |down|ok|healthy)
        (transport|circuit|link|overlay|mpls|ipsec) (status|state|health)
        estado del?( los)? (enlaces?|mpls|transportes?)
    """,
    "routes": r"""
        routes, routing table, (a|any|the|omp|default|ip|show|which|what) route, ^route, route (to|for) @address
        @address (\w+ )?routed, next hop (to|for), know (about|how to reach) @address, prefixes, prefijos, rutas?
        tabla de (enrutamiento|routing)
        (advertis\w+|learn\w+|anuncia\w*|aprend\w+) @address, @address (being )?(advertised|learned|learnt|in omp)
    """,
    "more_detail": r"""
        explain (it|that|this) (more|further|better), explica\w* (mejor|mas), details?, detailed, breakdown
        full picture, (more|all the) (info\w*|context|data), show( me)? everything
        desglos\w+, mas (info\w*|datos), elaborate, expand
        ^(tell me |show me |show |say )?more( info\w*| about (it|that|this))?$
        hop by hop, (go|dig) deeper, drill down
        verbose, (long|longer|full) (version|answer|path|output|story), break (it|that) down, explain (more|further)
        in (more )?depth, (show|see)( me)? the (hops|path|evidence)
        detall\w+, ^(cuentame |dime |explica\w* )?mas( info\w*| datos)?$, amplia\w*, profundiza\w*, salto (a|por) salto
    """,
    "shorter": r"""
        shorter, shorten, briefer, brief(ly)?, tl ?dr, ^tl$, too (long|much text|wordy|verbose), in short, short version
        summar(y|i[sz]e), sum (it|that) up
        one (line|liner|sentence), bottom line, headline, fewer words, (cut|trim|boil) (it|that) down, cut to the chase
        key points?
        plain english, wall of text, (quick|just the) (version|verdict|answer), recap, simpler, simplify, concise
        less (text|detail|words), keep it short
        the gist, nutshell, condense
        mas (corto|breve|simple|conciso), resum\w+, breve\w*, en (una|dos) (linea|frase|palabras)s?
        (demasiado|muy) largo, acorta\w*, pocas palabras, menos (texto|detalle), al grano
    """,
    "news": r"""
        any (news|updates?|progress|luck|results?|findings|word), ^(anything|results?)( new| yet| so far)?$
        ^(whats the |what is the |current )?(status|progress|latest)( update)?$
        ^(news|updates?|eta)$, (found|find|seen|see|got|caught) anything
        (are you|is it|is the \w+) (done|finished|ready), done yet, hows (it|the \w+) (going|coming|looking)
        how is (it|the \w+) going, still (running|tracing|watching|waiting|there|on it)
        how (much )?long(er)?( \w+){0,3}$, (give|need|have)( me)? an update, update me, whats new
        what have you (got|found), where are we
        novedad(es)?, noticias?, ^como (va|vas|vamos)( \w+){0,2}$, algo nuevo
        (visto|encontrado|viste|encontraste|tienes|sabes|sabe|sabemos|hay) (ya )?algo, ^estado$
        ya (terminaste|acabaste|termino)
        has (terminado|acabado), cuanto (falta|queda), algun (avance|resultado)
    """,
    "why": r"""
        ^(but |and |ok )?(why|how come)( \w+){0,6}$, ^(pero |y )?(eso |esto )?(por ?que|xq|pq)( \w+){0,5}$
        a que se debe
        ^(whats|what is|what was) (the (root )?(cause|reason)|causing (it|that|this))( \w+){0,2}$
        ^what caused (it|that|this), ^(root cause|reason)$, cual (es|fue) (la|el) (causa|razon|motivo)( raiz)?$
        ^explain( that| it| why)?$, ^(are you|you) sure( about (it|that|this))?$
    """,
    "help": r"""
        ^(i need |need |some )?help( me)?$, what (\w+ ){0,3}(can|do) (you|u) (do|help|offer|support)
        how (do|can|should) i (use|talk to|ask) (you|this|it)( \w+)?$, how (do you|does (this|it)( \w+)?) work
        (who|what) are you, ^(\w+ ){0,3}commands( \w+){0,4}$, (what are my|que) (options|opciones)( tengo| hay)?
        ^(usage|menu|options|instructions|examples?)$
        (what|things) (\w+ ){0,3}(can i|i can) (ask|say|type)\w*, what can i do$, what are you (able|capable|for)
        your capabilities, how to use
        ^(necesito )?(ayuda|ayudame|ayudarme|me ayudas)$, que (\w+ ){0,2}(puedes|sabes) hacer, ^hacer$
        como (te uso|se usa|funcionas|funciona esto), (quien|que) eres, comandos, para que sirves
        que (te )?puedo (preguntar|pedir)\w*, que haces
    """,
}
# Single words that hint at an intent. They decide only a message with no values that fits nothing else.
HINTS: dict[Intent, str] = {
    "explain": r"""
        (did|have) you (\w+ ){0,2}(use|used|get|got|do|done|check\w*|look\w*|rely|decide\w*)
        your (conclusion|answer|logic|process|evidence|method)
        conclusion, are you sure, prove it, usaste, has usado, comprobaste, revisaste, estas segur[oa]
    """,
    "recheck": r"""
        again, fixed, resolved, sorted, (work|works|working|ok|better|good) now, otra vez, de nuevo, nuevamente
        resuelto, arreglado, solucionado
    """,
    "write_up": r"ticket, write, paste, escalat\w+, informe, escrib\w+, escalar",
    "watch": r"keep going, overnight, continuously, sigue atento",
    "shorter": r"short, less, trim, simple, simply, corto, cortito, sencillo, simplifica\w*",
    "more_detail": r"more, deeper, further, specifics, hops, longer, mas, saltos, a fondo",
    "news": r"yet, so far, waiting, finished, going on with the trace, sigues, avances?, terminado, esperando, como va",
    "help": r"help, confused, you (do|support|understand), ayuda\w*",
    "change_request": r"^(do a |haz |haz un |hacer )(rollback|reboot|reload|reset|failover|shutdown|reinicio)",
}
