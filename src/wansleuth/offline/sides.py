"""Tells from the words around a place or an address whether it is the client's or the server's."""

from typing import Literal

from wansleuth.names.site_words import ARTICLES, ROUTER_NOUNS, SITE_NOUNS
from wansleuth.names.spelling import words
from wansleuth.offline.mention import Mention
from wansleuth.offline.message import Message
from wansleuth.offline.patterns import anywhere, either, ending, starting
from wansleuth.offline.vocabulary import ENGLISH, SPANISH

Cue = Literal[
    "source",
    "destination",
    "aside",  # Neither end: a gateway, a hub on the way.
    "beside",  # At the same end as the previous mention: "10.1.1.1 in Oslo".
    "listed",  # Another of the same kind as the previous mention: "Oslo and Bergen".
    "located",  # Where the trouble is felt: "slow in Oslo".
    "none",
]

_PEOPLE = words("""
    user users people staff folks guys everyone everybody nobody anyone anybody someone employees workers agents team
    colleagues guests customers usuario usuarios gente nadie empleados companeros personal
""")
_CLIENTS = _PEOPLE | words("""
    client clients pc pcs laptop laptops workstation workstations desktop desktops phone phones handsets tills terminals
    scanners cliente clientes portatil ordenador ordenadores telefonos cajas
""")
_SERVERS = words("""
    server servers srv database db app apps application portal intranet share shares fileserver printer pbx erp crm vip
    servidor servidores aplicacion impresora centralita backend website jumphost bastion resolver controller gateway gw
    proxy system systems sistema
""")
_NEUTRAL = (
    ARTICLES
    | SITE_NOUNS
    | ROUTER_NOUNS
    | words("""
        an any all some every this that these whole entire new main remote primary local un una unos todo toda todos
        ningun ninguna host hosts machine machines box device devices vm subnet subnets network net lan prefix range ip
        address addr system id name is are es equipo equipos maquina red subred direccion prefijo rango file web mail
        sql
        ficheros archivos correo anything located hosted sitting based
    """)
)
_OWN_ADDRESS = anywhere("m[yi] (ip|address|direccion)")
_NOT_NAMES = words("trace test monitor no a vpn vrf")
_LOCATIVES = words("in at on of behind inside within en de del")
_REPLY_FROM = ending("""
    (reply|replies|responses?|answers?|back|download\\w*|pull\\w*|fetch\\w*|nothing|disconnect\\w*|kicked|off|errors?
    |timeouts?|resets?) from, (gets?|getting|got) (\\S+ ){0,2}(refused|rejected) from
    (respuestas?|descarg\\w+) (de|del|desde)
""")
_ASIDE = ending("""
    via, through, thru, next ?hop, (a )?traves del?, pasando por, puerta de enlace, transiting, mask
    mascara
""")
_ANSWERS = ending(
    r"(respond|answer|repl[yi]|contest)\w* (to|a|al), (respond|answer)ing, (reachable|accessible) (by|to|for)"
)
_SOURCE = ending(
    "from, frm, desde, source, src, saddr, srcip, origin, origen, between, entre, <-, affected, afectad\\w+"
)
_REACH = either(r"""
    reach(es|ing)?, access(ing)?, hit(s|ting)?, open, load, browse, contact, mount, query
    alcanz\w+, abrir, abre, cargar?
""")
_DESTINATION = ending(rf"""
    to, towards?, into, ->, destination, dest, dst, dstip, daddr, target, destino, hacia, hasta, contra, al, against
    {_REACH}, see, call, calling, use, (entr[aoe]\w*|meter\w*|sesion|loguear\w*) en, ver, ven?
    (talk\w*|communicat\w+|connect\w*) with
    (conect\w+|comunic\w+|habla\w*|conexion\w*|contacta\w*|sesion) con
    (arriv|land)\w+ (in|at), (to|al) (the )?@service (on|of|at|de|del|en)
    (between|entre) (\S+ ){{1,5}}(and|y)
""")
_BEFALLS = ending(r"happen\w* to, (pasa|ocurre|afecta)\w* al?, according to")
# "No access for" goes on to name the client.
_SEEKS = ending(rf"""
    ({_REACH}|(get|connect) to|log in ?to|acced\w+|entrar?)( (?!(for|para)\b)([^\s@]+|@service)){{1,6}}
""")
_SEEKS_THERE = ending(rf"""
    @site( [^\s.;]+){{0,5}} ({_REACH}|use|get|log|to|a|al)( [^\s.;,@]+){{1,4}}( [(] @service [)])?
    (replies|responses?|answers?) from( [^\s.;,@]+){{1,3}}
""")
_COMMAND = ending("@service( service| servicio)?, @ping, curl, nc, traceroute, tracert, wget")
_ACTS = starting(r"""
    (to|towards?|hacia|hasta|al|a|contra|->)(?! (be|@minutes|@figure|las|veces|[0-9]+)\b)
    ((still|suddenly|just|now|also) )?(cant|cannot|can not|couldnt|could not|(is|are) (unable|not able)
    |fails? to)(?! be\b)
    (doesnt|does not|dont|isnt|is not|not|wont) (reach|get|see|connect|talk|access|have)\w*, (has|have|gets?) no, lost
    (is |are )?(reports?|reporting|complain\w*|says?|trying|tries|sees|seeing|having|getting|reaches), can
    no (se )?(pued\w+|llega\w*|conecta\w*|tienen?|accede\w*|alcanza\w*|navega\w*|ven?|consigue\w*|logra\w*|sale\w*|les?)
    from (reach|access|gett|connect|talk|us)ing, (se )?quejan?, reportan?, sin
""")
# A name that says something is an application with its error message, and no client.
_SAYS = starting("says?, reports?")
_IS_SOUGHT = starting(r"""
    <-
    ((is|are|seems|looks|still|now|has|become|went|was|totally|completely) )*(unreachable|inaccessible|unavailable
    |unresponsive)
    (is |are )?(not|isnt|arent|no longer|stopped) (reachable|accessible|responding|answering|replying|loading)
    (doesnt|does not|wont|never) (respond|answer|reply|load|open)s?, (cant|cannot|can not) be, refus\w+, is refusing
    ((esta|es|sigue) )?(inaccesible|inalcanzable), no (responde|contesta|carga|abre)
    no (es|esta) (accesible|alcanzable)
""")
_IS_DOWN = starting("(is|seems|looks|went) (down|dead|offline), (esta|se ha) (caid[oa]|muert[oa])")
_SOMEWHERE = either(rf"""
    @site, @address, @vpn, \w*(here|side), home, aqui, casa, fuera, ({"|".join(sorted(SITE_NOUNS | _CLIENTS))})(e?s)?
""")
# "From" and "desde" introduce times too, which say nothing of the side.
_FROM_ELSEWHERE = starting(
    rf"([^\s.;,]+ ){{0,7}}((from|desde) ([^\s.;,]+ ){{0,3}}{_SOMEWHERE}|for users|for (the )?@site)"
)
_GOES_ON = starting(r"([^\s.;,]+ ){0,5}(to|reach\w*|a|al|hacia|->) (the )?(@site|@address)")
_LISTS = ending("(@site|@address) (and|y|or|o)")
_AND_ANOTHER = (["and", "@site"], ["y", "@site"])
_SERVES = starting("(on |en el )?@service(?! (to|a|al|hacia|->))")


def cue_for(message: Message, mention: Mention, spanish: bool) -> Cue:
    lead, noun, located = _before(message, mention, spanish)
    after, noun_after = _after(message, mention)
    direction = _direction(lead, spanish)
    if direction == "destination" and (noun in _PEOPLE or noun_after in _PEOPLE) and lead.endswith((" a", " al")):
        return "source"
    befalls = lead in ("a", "al") or after.startswith("no le") or _BEFALLS.search(lead)
    if direction == "destination" and befalls and not (noun in _SERVERS and after.startswith("no se")):
        return "source" if _ACTS.match(after) or lead not in ("a", "al") or noun in _PEOPLE else direction
    if direction == "destination" and _REPLY_FROM.search(lead) and _GOES_ON.match(after):
        return "source"
    if direction:
        return direction
    if noun in ("gateway", "gw") and mention.is_address and not _SEEKS.search(lead) and not _IS_SOUGHT.match(after):
        return "aside"
    return _cue_without_direction(mention, lead, after, noun or noun_after, located)


def is_sought(message: Message, mention: Mention) -> bool:
    """Whether the words say outright that traffic goes there."""
    lead, noun, _ = _before(message, mention, spanish=True)
    return bool(noun in _SERVERS or _direction(lead, spanish=True) or _IS_SOUGHT.match(_after(message, mention)[0]))


def _before(message: Message, mention: Mention, spanish: bool) -> tuple[str, str, bool]:
    """What precedes the mention and its nouns, the noun that shows whose end it is, and whether an "in" was passed."""
    before = _OWN_ADDRESS.sub("client", message.before(mention.start).replace("system ip", "router")).split()
    noun, located, names = "", False, 0
    while before and not _direction(" ".join(before), spanish):
        word = before[-1]
        if word in _CLIENTS or word in _SERVERS:
            noun = noun or word
        elif word in _LOCATIVES:
            located = True
        elif word in _NEUTRAL or (word == "a" and not spanish) or (noun and word == "@service"):
            pass
        elif word == "(" and len(before) > 1 and before[-2] not in ("@site", "@address"):
            located = located or not mention.is_address
        elif (mention.is_address or noun in _SERVERS) and names < 2 and _is_name(word):
            # As in "can't reach Jira at 10.1.1.1".
            names += 1
        else:
            break
        before.pop()
    return " ".join(before), noun or ("server" if names and located else ""), located


def _is_name(word: str) -> bool:
    return word[0].isalpha() and word not in ENGLISH and word not in SPANISH and word not in _NOT_NAMES


def _direction(lead: str, spanish: bool) -> Cue | None:
    if _ASIDE.search(lead):
        return "aside"
    if _REPLY_FROM.search(lead):
        return "destination"
    if _SOURCE.search(lead) or _ANSWERS.search(lead):
        return "source"
    if _DESTINATION.search(lead) or (spanish and lead.rpartition(" ")[2] == "a"):
        return "destination"
    return None


def _cue_without_direction(mention: Mention, lead: str, after: str, noun: str, located: bool) -> Cue:
    last = lead.removesuffix(" (").rpartition(" ")[2]
    follows_mention = last in ("@site", "@address")
    if follows_mention and (lead.endswith("(") or located) and noun not in _CLIENTS:
        return "beside"
    # "And the client is…" starts on the other end, and is no list.
    if not noun and _LISTS.search(lead):
        return "listed"
    if mention.is_address and (last == "@address" or after.startswith("@address")):
        return "destination" if last == "@address" else "source"
    if _IS_SOUGHT.match(after) and not (located and not noun and last != "@service"):
        return "destination"
    if (_ACTS.match(after) and not (mention.host and _SAYS.match(after))) or noun in _CLIENTS:
        return "source"
    if mention.is_address and not mention.sites and _IS_DOWN.match(after):
        return "destination"
    # "DNS on" a host names the server, while "DNS on" a site, a router or a subnet says where it fails.
    is_host = mention.is_address and not mention.sites and (mention.host or (mention.network or "/32").endswith("/32"))
    if noun in _SERVERS or mention.port or (_COMMAND.search(lead) and (is_host or not (located or mention.by_id))):
        return "destination"
    if mention.is_address and ((last in ("with", "con") and "@site" in lead) or _SEEKS.search(lead)):
        return "destination"
    if follows_mention and (last == "@address") != mention.is_address:
        return "beside"
    from_elsewhere = _FROM_ELSEWHERE.match(after) and not _REPLY_FROM.search(after.partition(" from ")[0] + " from")
    if not located and not mention.by_id and (from_elsewhere or (mention.is_address and _SERVES.match(after))):
        return "destination"
    if located and not mention.is_address and _SEEKS_THERE.search(lead):
        return "destination"
    return "located" if located or last in ("for", "para") else "none"


def _after(message: Message, mention: Mention) -> tuple[str, str]:
    """What follows the mention and its nouns, and the noun among those that shows whose end it is."""
    following = message.after(mention.end).split()
    noun = ""
    labelled = mention.end < len(message.tokens) and ":" in message.tokens[mention.end].gap
    while following:
        word = following[0]
        if word in _CLIENTS or (word in _SERVERS and not labelled):
            noun = noun or word
        elif word == "(" and ")" in following:
            following = following[following.index(")") :]
        elif (word in _LOCATIVES and following[1:2] in (["@site"], ["@vpn"])) or following[:2] in _AND_ANOTHER:
            following.pop(0)
        elif word not in _NEUTRAL - {"is", "are", "es"} and word not in ("@vpn", ")"):
            break
        following.pop(0)
    return " ".join(following), noun
