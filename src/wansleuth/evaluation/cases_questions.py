"""Words a question about a draft. The complaint never gives the kind of fault away."""

from dataclasses import dataclass

from wansleuth.evaluation.cases_draft import Document, Draft

COMPLAINTS = {
    "en": (
        "Users say the application isn't working properly.",
        "Hi, we have a ticket about trouble reaching a server.",
        "something's off with this connection",
        "URGENT: the business app is unusable!",
        "The server team blames the network.",
        "Is the network OK here?",
        "",
    ),
    "es": (
        "Los usuarios dicen que la aplicación no funciona bien.",
        "Hola, tenemos una incidencia con el acceso a un servidor.",
        "algo va mal con esta conexion",
        "¡URGENTE: no se puede trabajar con la aplicación!",
        "El equipo de servidores culpa a la red.",
        "¿Está bien la red?",
    ),
}
# The same scopes in the same order in each language.
SCOPES = {
    "en": (
        "Trace site {site}, VPN {vpn}, from {source} to {destination}{port}.",
        "Please check from {source} to {destination}{port}.",
        "{source} is having problems with {destination}{port}, can you take a look?",
        "It's the {city} office, VPN {vpn}, going to {destination}{port}.",
        "Look at traffic behind {router} in vpn {vpn} towards {destination}{port}",
        "site {site} vpn {vpn} src {source} dst {destination}{port}",
        "The destination is {destination}{port} and the client is {source}, in VPN {vpn}.",
        "Can you run a trace in VPN {vpn} at site {site} for traffic to {destination}{port}?",
    ),
    "es": (
        "Traza el sitio {site}, VPN {vpn}, desde {source} hacia {destination}{port}.",
        "Por favor, revisa de {source} a {destination}{port}.",
        "{source} tiene problemas con {destination}{port}, ¿puedes mirarlo?",
        "Es la oficina de {city}, VPN {vpn}, con destino {destination}{port}.",
        "Mira el tráfico detrás de {router} en la vpn {vpn} hacia {destination}{port}",
        "sitio {site} vpn {vpn} origen {source} destino {destination}{port}",
        "El destino es {destination}{port} y el cliente es {source}, en la VPN {vpn}.",
        "¿Puedes lanzar una traza en la VPN {vpn} de la sede {site} para el tráfico hacia {destination}{port}?",
    ),
}
PORTS = {
    "en": (" on port {port}", " port {port}", " ({protocol} port {port})", ":{port}", " on {protocol}/{port}"),
    "es": (" por el puerto {port}", " puerto {port}", " (puerto {port} {protocol})", ":{port}"),
}
CLOSINGS = {"en": ("", "", "Traffic is running.", "Thanks!"), "es": ("", "", "Hay tráfico ahora mismo.", "¡Gracias!")}


@dataclass(frozen=True)
class Asked:
    """What the question means. Site and VPN may be implied; the rest is None unless it is written."""

    site: int
    vpn: int
    source: str | None
    destination: str
    port: int | None


@dataclass(frozen=True)
class Question:
    text: str
    asked: Asked
    names_vpn: bool


def word_question(draft: Draft, language: str, stream: Document | None) -> Question:
    """With a `stream`, the question names its port."""
    dice, edge, scope = draft.dice, draft.edge(draft.path[0]), draft.dice.choice(SCOPES[language])
    by_subnet = bool(draft.server.edges) and draft.chance(0.4)
    source, destination = (str(end.subnet if by_subnet else end.address) for end in (draft.client, draft.server))
    port = ""
    if stream:
        form = dice.choice([form for form in PORTS[language] if not (by_subnet and form.startswith(":"))])
        port = form.format(port=stream["port"], protocol=stream["protocol"].upper())
    place = {"site": edge["site"], "city": edge["site_name"], "router": draft.path[0], "vpn": draft.vpn}
    request = scope.format(**place, source=source, destination=destination, port=port)
    parts = (dice.choice(COMPLAINTS[language]), request, dice.choice(CLOSINGS[language]))
    text = " ".join(part if part[-1] in ".?!" or part == parts[-1] else f"{part}." for part in parts if part)
    asked = Asked(
        edge["site"],
        draft.vpn,
        source if "{source}" in scope else None,
        destination,
        stream["port"] if stream else None,
    )
    return Question(text, asked, "{vpn}" in scope)
