"""The commands and their plainest wordings. Values show as labels like @site. Any other wording is for a model."""

from wansleuth.agents.reading import Intent

_IT = r"(it|that|this|things|everything|@service|@site|(the )?\w+)"
_STATE = "(ok|okay|up|down|fine|healthy|good|alive|online|offline|reachable|back|slow|stable|bien|caid[oa]s?|arriba)"
_LINK = "(links?|circuits?|lines?|transports?|mpls|lte|wan|(biz|public) internet|enlaces?|circuitos?|lineas?)"
# Only one site has these, so without a site they call for a question.
MEASURES = (
    "cpu, memory, memoria, uptime, jitter, latency, latencia, loss, perdidas?, version, release, control connections"
)
# Found anywhere in a clause, and tried in this order.
ANYWHERE: dict[Intent, str] = {
    "write_up": r"""
        write (\w+ ){0,3}up, writeup, hand ?(over|off), post ?mortem, rca, incident (report|summary), ^(report|informe)$
        (write|draft|prepare|make|generate|give|need) (\w+ ){0,4}(report|email|notes?)
        (write|draft) (\w+ ){0,3}(summary|ticket)
        (summar\w+|something|text|explain|resum\w+|texto|informe) (\w+ ){0,5}(for|to|para) (\w+ ){0,2}(ticket|carrier
        |team|isp|provider|manage(r|ment)|boss|users?|operador\w*|proveedor|equipo|incidencia|jefe|usuarios?), redact\w+
        documenta(lo|r)?, document (it|this), traspaso
        (haz\w*|prepara\w*|escrib\w+|dame) (\w+ ){0,2}(informe|reporte|correo)
        (create|paste into|pegar en) (a|the|el) (report|ticket), escrib\w+ un resumen, (summary|resumen) (for|para) \w+
    """,
    "explain": r"""
        (how (did|do)|howd) you (get|know|find|work|figure|reach|conclude|decide)\w*, what did you (do|check|run)
        (show|explain)( me)? your (work|working|steps|reasoning), como (lo )?(has|sabes|supiste|llegaste)
        en que te basas, (what|which) (steps|tools|evidence) did you, how did you come, (did you base|based on)
        que pasos, de donde sac\w+
    """,
    "show_flow": r"@flow, ^(show|open|list|muestra\w*|abre|ver)( me)?( (the|that|el|los))?( \w+)? (flows?|flujos?)$",
    "read_trace": r"""
        @trace, (read|open|show|analy[sz]e)( me)? (the|my) (last|latest|most recent) trace
        (lee|abre|muestra\w*) la ultima traza
        what did the last trace
    """,
    "list_traces": r"""
        (list|show|any|which|what|recent|running|active|many|lista\w*|muestra\w*|ver|que|hay
        |ultimas)( \w+){0,3} tra[cz][ea]s, ^tra[cz][ea]s( \S+){0,3}$, trace (list|history)
        is (there )?(a|any) trace (already )?running
    """,
    "watch": r"""
        ^watch, watch (it|this|that|for|the|over|traffic|@\w+), (a|to|and|keep|start) watch(ing)?
        ^monitor(?! (shows|says|is)\b), (and|to) monitor, monitor (it|this|that|for|@\w+)
        keep (on )?(monitoring|checking|tracing), keep (an |your )?eye
        (let me know|tell me|alert me|notify me) (if|when) (it|this|that) (\S+ ){0,4}(again|happens|back|drops|fails
        |breaks), vigil(a|ar|alo|ala|arlo|es|ando), monitor(ea|iza)(r|lo|la|rlo)?, avisa(me|nos)? (si|cuando)
        stay on it, un ojo (\w+ )?@minutes, monitoreando
    """,
    "compare": r"compar(e|ed|a|alo|ar)( \S+){0,5} @site, @site (vs|versus) @site",
    "spread": r"""
        (is (it|this|that)|es|pasa) (only|just|solo)( in| at| en)? (@site|us|here|aqui)
        ^(only|solo)( en)? @site (affected|afectad.), (other|otr[oa]s) (sites|branches|sitios|sedes|oficinas)
        any(one|body|where) else
    """,
    "whose_fault": r"""
        (is|was) (it|this|that) (us|on our side|the (isp|carrier|provider|circuit|line)), us or the \w+
        (whose|whos) (problem|fault), (es|fue) (culpa |problema |cosa )?(nuestr[oa]|del? (operador|proveedor|isp))
        nosotros o el \w+, de quien es la culpa
    """,
    "recheck": rf"""
        re ?(check|test|try|run|trace|verify)(ing)?, ^again$, ^(the )?same again, one more (time|go|try), once more
        ^repeat, ^(\S+ )?(check|test|try|run|trace|look|verify|do)( \S+){{0,5}} again
        another (go|try|look|trace|test|run), ^(go )?back to (the )?@site (problem|issue|one)
        ^(check|test|try|verify|look)( it| that)? now$, ^(and|how about|what about|y) (now|ahora)$
        (did|has) (that|it|this|(the|my|our) \w+) (fix|help|work|solve)\w*
        (does|is|are) {_IT} (work|working|ok|fixed|better|resolved|good|back|up|fine) (now|yet|again), any better
        is {_IT} (fixed|resolved|solved|still(?! running))
        (see|check|confirm|verify) (if|whether|that) (\S+ ){{1,4}}(now|fixed|helped|works), should (\w+ ){{1,2}}now
        (verify|confirm|test) (the|my) (fix|change), rep(ite|etir)\w*, reintent\w+
        (vuelve|volver) a (prob|comprob|mir|revis|traz|intent|verific)\w+, ^(otra vez|de nuevo|una vez mas)$
        ^(\S+ )?(prueba|probar|comprueba|comprobar|mira|revisa|traza|intenta|verifica)\w*( \S+){{0,4}} (otra vez
        |de nuevo|ahora$), (?<!no )(funciona|va) (ya|ahora), (ya|ahora) (funciona|va)(?! (mal|lent\w+|muy))
        (esta|se ha) (ya )?(arregl|resuel|solucion)\w+
        ^go again, another shot, gone away, vuelve a lanzar\w*, nuevamente, does (\S+ ){{1,8}}work now$
    """,
    "fix": r"""
        ^(the |propose a )?fix( it| this| that)?$, (whats|what is|give me|show me|propose) (the|a) (\w+ )?fix
        ^arregl(a|alo|o)$, how (do|can|should|would) (i|we) (fix|solve|unblock|allow) (it|this|that)
        what (do|should) (i|we) (type|paste|change), (commands?|lines) (\w+ ){0,3}to fix, ^(la )?solucion$
        como (lo|se) (arregl|solucion)\w+$, cual es la solucion, que (escribo|tecleo)
    """,
    "policy": r"""
        ^(check (the )?)?(policy|politica) (\w+ )?(@\w+|from|desde)
        ^(is|are|was|would|will|esta|estaria) (\S+ ){0,14}(allowed|permitted|blocked|denied|filtered|open|dropped
        |permitid[oa]|bloquead[oa]|abierto), se permite, ^esta (permitid[oa]|bloquead[oa]|abierto)
        ^can (\S+ ){1,5}(reach|access|connect|@service)
        ^(does|do|would|will|is) (\w+ )?(acls?|polic(y|ies)|firewall) (allow|permit|block|drop)(ing
        |ping)? (\S+ ){0,2}@\w+
    """,
    "show_policy": r"""
        (which|what|whats|show|see|read|list|any|que|muestra\w*|lee|ver|ensename)( \w+){0,3} (polic(y|ies)|acls?
        |access lists?|firewall|rules?|sequence|politicas?|reglas?)(?! (change|push)\w*)
        ^(polic(y|ies)|acls?|politicas?)( (at|on|in|en|de))?( @site)?$
        ^(does|do|is|are|would|will|hay)( \w+){0,2} (acls?|polic(y|ies)|filters?|rules?|reglas?
        |filtros?) (\S+ ){0,9}@\w+
    """,
    "locate": r"""
        (where is|wheres|locate|find|look ?up|resolve|who (has|owns)|donde esta|localiza
        |resuelve)( \w+){0,3} @address(?! (being|getting|dropped|to|->))
        (which|what|que) (\w+ ){0,2}(site|vpn|vrf|router|branch|sitio|sede)( \w+){0,5} @address
        ^(where is|wheres|donde esta) \S+$, (what is|whats) the (ip|address) of
        where does @address, @address whose, donde se encuentra @address, que sucursal es (\w+ ){0,2}@address
    """,
    "changes": r"""
        (whats?|anything|who|anyone|anybody|someone)( has| have| was| got| been){0,2} (changed|modified|pushed|touched)
        (any|recent|latest|list|show|what|which)( \w+){0,3} (changes|pushes), audit (log|trail), ^changes
        did \w+ (change|touch|push), (que|quien|algo|alguien) (se |lo )?(ha |han )?(cambi|toc|modific)(o|ado|aron)
        (hubo|habido|hay|ultimos?|algun)( \w+){0,2} cambios?, ^cambios
        (was|is) there a (\w+ )?(change|push), when was (\w+ ){1,2}changed, (cambi|modific)(ado|o) algo
    """,
    "top": r"""
        ^top, top (\S+ )?(apps|applications|talkers|users|hosts)
        (using|eating|hogging|filling|consuming|saturating) (\S+ ){0,4}(bandwidth|link|circuit|line)
        (consume|consumen|consumiendo|saturando|usando) (\S+ ){0,4}(banda|enlace)
        aplicaciones (principales|que mas|consumen)
    """,
    "history": r"^(show )?(history|timeline|historial), (what|anything) happened, que (paso|ha pasado|ocurrio)",
    "tunnels": r"tunnels?, bfd, tunel(es)?, tlocs?",
    "routes": r"""
        routes, routing table, (a|any|the|omp|default|ip|show|which|what) route, ^route, route (to|for) @address, rutas?
        (advertis\w+|learn\w+) @address, @address (being )?(advertised|learned)
    """,
    "status": rf"""
        ^(\w+ ){{0,3}}(status|health|estado), @site (status|health)
        (how is|hows|how are|como (esta|va|estan|van)) (\S+ ){{0,2}}(@site|network|red|{_LINK})
        ^(is|are|esta|estan) (the )?(@site|everything|all( sites)?|network|todo)( \w+){{0,2}} {_STATE}
        ^(esta|va) (todo )?{_STATE} (@site|todo), ^(@site|all|everything|todo) (esta |va )?(ok|okay|up|good|fine|bien)$
        (is|are|esta|estan) (\S+ ){{0,4}}{_LINK}( \S+){{0,3}} {_STATE}
        (anything|something|whats|what is|algo) (else |is |mas )?(down|wrong|broken|going on|happening|caido|mal)
        que (le )?pasa (en|con|a) @site
        (which|what|any|many|que|cuant[oa]s|alguna?|hay)( \w+){{0,3}} (sites?|routers?|branch(es)?|sitios?|sedes?
        |{_LINK})( \w+){{0,3}} (troubles?|down|problems?|issues?|unreachable|degraded|problemas|caid[oa]s?)
        (any|hay|algun) (\w+ )?(outages?|problem[as]*|issues?|incidencias?), alarm[as]*, cpu, memory, memoria, uptime
        control connections, {_STATE} (el|los) {_LINK}
        (whats?|what is|how much|hows?|show|any|cual es|cuant[oa]|que)( \S+){{0,3}} (jitter|latency|latencia|loss
        |perdidas?|version|release)
        is there (a|any) (problem|issue|outage), {_LINK}( \S+){{0,3}} (down|caid[oa]s?), state of @site
        ^esta bien la red, (if|whether|si) @site (is|esta) {_STATE}
    """,
    "list_sites": r"""
        ^(list|show|what|which|how many|lista\w*|muestra\w*|que|cuant[oa]s)( (me|all|the|our|of|de|los|las|todos
        |are))* (sites|routers|edges|branches|inventory|sitios|sedes|sucursales)( (do|are|can|you|we|have|know|see
        |there|about|hay|tenemos|conoces))*$, ^(sites|inventory|sitios|sedes|site list)$
        list of sites, sites (are )?available
    """,
    "more_detail": r"""
        details?, detailed, elaborate, ^(tell me |show me )?more( info\w*)?$, hop by hop, (go|dig) deeper
        explain (it )?(more|further), (show|see)( me)? the (hops|path|evidence), detall\w+
        ^(cuentame |dime )?mas( info\w*)?$, salto a salto
        breakdown, (expand|amplia\w*)( on)?( (it|that|eso|un poco|la informacion))?$, more info\w*, explicalo mejor
    """,
    "shorter": r"""
        shorter, brief(ly|er)?, tl ?dr, too long, in short, short version, summar(y|i[sz]e), sum (it|that) up, recap
        simpler, one (line|liner|sentence), bottom line, mas (corto|breve|simple), resum\w+, en una (linea|frase)
        ^tl$, headline
    """,
    "news": r"""
        any (news|updates?|progress|luck|results?), ^anything( new| yet| so far)?$, ^(news|updates?|progress)$
        (found|seen) anything, what (did|have) you (find|got|found), are you done, still (running|tracing|watching)
        in common, en comun, where are we, novedad(es)?, ^como va$
        got anything, (is it|are we) done, hows the trace, como va la traza, (tienes|sabes|sabe) algo
    """,
    "why": r"""
        ^(but |and |ok )?(why|how come)( \w+){0,6}$, ^(pero |y )?(por ?que)( \w+){0,5}$, ^explain( that| it| why)?$
        (are )?you sure, ^(whats|what is|what was) (the (root )?cause|causing (it|that|this))
        ^what caused (it|that|this), cual (es|fue) la causa
        ^y eso por que$, the reason
    """,
    "about_the_fault": r"""
        is (it|this|that) (an?|the|our) (firewall|acl|policy|server|network|sd wan)( \w+)?$, (says?|said) its the \w+
        intended, deliberate, what (should|do) (i|we) do, whats next, ^es (el|la) (firewall|acl|servidor|red)$
        que (hago|hacemos)
    """,
    "help": r"""
        ^(i need )?help( me)?$, what (\w+ ){0,2}can (you do|i (ask|say|type)), (who|what) are you(?! \w+ing)
        ^(\w+ ){0,3}commands$
        ^(usage|menu)$, how (do|can) i use (you|this), ^(necesito )?ayuda$, que (puedes|sabes) hacer, ^hacer$
        ^comandos$, (quien|que) eres
        things can (i ask|you do), what do you do, how does this work$, como te uso, que (opciones|cosas sabes)
    """,
}
AUDIENCES = {
    "carrier": r"carrier, isp, provider, telco, operador\w*, proveedor",
    "server_team": r"servers?( team)?, server_team, sysadmins?, app(lication)? team, sistemas, servidores",
    "manager": r"manager, management, boss, director, execs?, cio, jef[ea], direccion, gerente",
    "user": r"users?, customer, usuarios?, cliente",
}
