"""The words that a model may use beyond those given, in English and Spanish, and how words are compared."""

import re
from collections.abc import Iterable

from wansleuth.reader.spelling import fold, words

WORD = re.compile(r"[^\W_](?:[\w./:%-]*[\w%])?")
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|s|ly|[aei]ndo|[ai]d[oa]s?|[aeo][ns]?|[aei]r)$")

# None of these says that traffic works, that it fails, or that anything was or should be changed.
NEUTRAL = words("""
    a an the this that these those it its they them their there here you your i me my we our one some any other
    another is are was were be being does do did has have can cannot could may might will would not no never nothing
    none neither nor and or but so because since as if whether when while until once before after then than also too
    only just even still again now itself why which what where who how of to from at in on for with by about between
    over across towards toward into out up beyond behind during due rather instead both same first last next far near
    own more mean show say see seen look seem point suggest indicate explain match apply cover include involve affect
    concern tell know need ask help check confirm review verify try retry test reproduce find found go goes come use
    cross leave send sent run running live please thanks hello hi sorry yes likely probably evidence report result
    trace answer question complaint request traffic packet flow connection session port service application app user
    client server host address subnet prefix network site branch office dc data center centre router edge device
    interface path link circuit side end direction hop rule sequence policy sd-wan wan lan ip tcp udp vpn whole
    specific configured way time reason
    el la los las un una unos unas este esta esto estos estas ese esa eso su sus tu tus te se le les lo mi nos yo es
    son era estan hay ser puede pueden podria no nunca nada ni ningun ninguna y e o pero asi porque como si cuando
    mientras hasta antes despues entonces tambien solo aun todavia ahora que cual donde quien de del desde a al en
    para por con entre sobre hacia durante ambos mismo misma primer ultimo otro otra mas tanto alli aqui significa
    muestra dice ve parece indica explica coincide aplica cubre incluye afecta sabe necesita pregunta dime revisa
    comprueba confirma prueba intenta reproduce usa cruza sale envia favor gracias hola probablemente evidencia
    informe resultado traza respuesta peticion trafico paquete flujo conexion sesion puerto servicio aplicacion
    usuario cliente servidor equipo direccion subred red sitio sede sucursal oficina cpd centro datos interfaz camino
    enlace circuito lado extremo sentido salto regla secuencia politica nuevo vez motivo razon
    toda entera access list lista acceso
""")
# For a verdict with a cause.
TROUBLE = words("""
    drop block deny denied stop discard prevent fail failure cause fault problem issue responsible lose lost suffer
    poor degraded timeout performance
    descarta bloquea bloqueo deniega detiene impide falla fallo causa problema responsable pierde sufre mal degradada
""")
# For a healthy verdict.
WELL = words("""
    healthy fine good well normal normally work correctly successful successfully expected problem issue fault without
    elsewhere outside
    sana bien funciona correctamente normalidad problema fallo sin fuera
""")
# These say that traffic gets somewhere. Negated, they fit any fault.
ARRIVAL = words("""
    reach arrive get got through pass deliver receive saw carry carries carried connect
    llega alcanza pasa entrega recibe vio transporta conecta
""")
DENIABLE = words("only to tell know answer ssh https rdp solo unico decir sabe responde")
FILLERS = words("a an the be being in at on even any than of el la en es se le lo")
NEGATIONS = words("not no never cannot neither nor without rather instead nunca ni sin")
CONDITIONS = words("if whether check until before si comprueba hasta antes")


def spoken(text: str) -> list[str]:
    plain = re.sub(r"(can|wo)?n['’]t\b", " not", fold(text))
    return re.findall(r"sd-wan|[^\W_]+", re.sub(r"['’](s|re|ll|ve|m)\b", "", plain))


def stems(said: Iterable[str]) -> set[str]:
    return set(map(stem, said))


def stem(word: str) -> str:
    return re.sub(r"(?<=..)(.)\1$", r"\1", _ENDING.sub("", _ENDING.sub("", word)))
