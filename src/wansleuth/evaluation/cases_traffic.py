"""Draws the traffic that is asked about, and the harmless oddities around it."""

from wansleuth.evaluation.cases_draft import LATE_SEQUENCE, Document, Draft

SERVICES = {22: "ssh", 80: "http", 443: "https", 445: "cifs", 1433: "ms-sql", 3389: "ms-wbt", 5432: "postgres"}
DOMAINS = ("portal.example.com", "files.example.net", "erp.example.org")


def add_stream(draft: Draft, *, call: bool = False) -> Document:
    """Add traffic from the client to the server, on a port that no other stream uses."""
    dice, traffic = draft.dice, draft.part("traffic")
    port = dice.choice([port for port in SERVICES if all(other["port"] != port for other in traffic.values())])
    stream: Document = {
        **_from_client(draft),
        "destination": str(draft.server.address),
        "protocol": "tcp",
        "port": port,
        "app": SERVICES[port],
        "flows": dice.choice((1, 2, 3, 5, 12)),
        "packets": dice.randint(150, 2000),
        "size": dice.randint(200, 1100),
        "classified_late": draft.chance(0.4),
        "closing_reset": dice.choice((None, None, None, "client", "server")),
    }
    if call:
        live = draft.document["release"] == "20.12" and draft.chance(0.6)
        stream |= {"protocol": "udp", "port": dice.randrange(16384, 32767, 2), "app": "rtp-audio", "live": live}
        stream |= {"dscp": 46, "size": 200}
    traffic[f"asked{len(traffic)}"] = stream
    return stream


def _from_client(draft: Draft) -> Document:
    colors = {"color": draft.colors["upstream"], "return_color": draft.colors["downstream"]}
    return {"vpn": draft.vpn, "source": str(draft.client.address), "edge": draft.path[0], **colors}


def add_neighbouring_traffic(draft: Draft) -> None:
    """Working flows that a trace without a port filter catches beside the ones in trouble."""
    traffic, udp = draft.part("traffic"), {**_from_client(draft), "protocol": "udp", "size": 90}
    if draft.chance(0.4):
        traffic["dns"] = {**udp, "destination": str(draft.server.subnet[53]), "port": 53, "app": "dns", "packets": 1}
    if draft.chance(0.1):
        syslog = {"destination": str(draft.server.subnet[54]), "port": 514, "app": "syslog", "one_way": True}
        traffic["syslog"] = {**udp, **syslog, "flows": 1, "packets": 60}
    if draft.chance(0.25):
        add_stream(draft)["flows"] = draft.dice.choice((4, 30, 300))


def add_unrelated_trouble(draft: Draft, *, port_named: bool, vpn_named: bool) -> None:
    """Real faults outside the question, which a trace with the right filters never shows."""
    traffic, elsewhere = draft.part("traffic"), draft.bystanders[-1]
    traffic["elsewhere"] = {**_from_client(draft), "destination": str(elsewhere.address), "port": 8443}
    if draft.chance(0.3):
        draft.host(elsewhere.address)["silent"] = True
    elif draft.chance(0.3):
        draft.impair(elsewhere.edges[0], draft.path[draft.layout == "hub"], up=False)
    if port_named and draft.chance(0.4):
        traffic["other port"] = {**_from_client(draft), "destination": str(draft.server.address), "port": 9090}
        draft.host(draft.server.address).setdefault("silent_ports", []).append(9090)
    if vpn_named and draft.chance(0.3):
        address, vpn = f"{draft.client.subnet[1]}/{draft.client.subnet.prefixlen}", draft.vpn + 5
        draft.edge(draft.path[0])["lans"]["GigabitEthernet9"] = {
            "vpn": vpn,
            "address": address,
            "description": "Guests",
        }
        traffic["guests"] = {**_from_client(draft), "vpn": vpn, "destination": str(draft.server.address), "port": 443}


def add_innocent_features(draft: Draft) -> None:
    """Configuration that shows up in a trace and looks guilty."""
    dice, first = draft.dice, draft.path[0]
    draft.document["acl_detail"] = dice.choice(("bare", "sequence", "named"))
    draft.document["packet_events"] = draft.chance(0.8)
    if draft.chance(0.35):
        _, acl = draft.acl(first, draft.client.interface, "in")
        acl["sequences"][LATE_SEQUENCE] = {**draft.match("upstream", plain=True), "set_dscp": dice.choice((10, 18, 26))}
    if draft.server.edges and draft.chance(0.25):
        _, acl = draft.acl(draft.path[-1], draft.server.interface, "out")
        acl["sequences"][LATE_SEQUENCE] = draft.match("upstream", plain=True)
        acl["sequences"][LATE_SEQUENCE + 10] = {"source": str(draft.client.subnet), "action": "drop"}
    if draft.chance(0.3):
        edge = dice.choice(draft.path)
        unbound = draft.new_acl(edge)
        draft.edge(edge)["acls"][unbound]["default"] = "drop"
    if draft.chance(0.3):
        _, policy = draft.data_policy(first, "service")
        policy["sequences"][LATE_SEQUENCE + 1] = draft.match("upstream")
    if draft.layout != "internet" and draft.chance(0.25):
        draft.app_route_policy(first)
    if draft.chance(0.25):
        shaper = {"rate_mbps": 100, "load_mbps": dice.randint(5, 70)}
        draft.edge(first)["shapers"] = {draft.colors["upstream"]: shaper}
    _add_firewall_and_stray_drop(draft)
    if draft.chance(0.3):
        entry = {"minutes_ago": dice.randint(5, 300), "edge": draft.bystanders[0].edges[0], "message": "Banner updated"}
        draft.document["audit"] = [entry]


def _add_firewall_and_stray_drop(draft: Draft) -> None:
    edge, cause = draft.path[-1], "Ipv4NoAdj"
    if draft.chance(0.3):
        edge, cause = draft.dice.choice(draft.path), "FirewallL4"
        firewall = draft.firewall(edge)
        if draft.chance(0.4):
            firewall["inspection"] = {"profile": draft.name("IPS_{}"), "blocked_domains": ["malware.example.com"]}
    if draft.chance(0.25):
        draft.edge(edge).setdefault("discards", []).append(
            {"cause": cause, "packets": 1, "source": str(draft.client.subnet)}
        )


def move_path(draft: Draft, stream: Document) -> None:
    """The preferred color misses its SLA and another meets it, as designed."""
    sender, receiver = draft.path[:2]
    preferred = draft.dice.choice(
        [color for color in draft.edge(sender)["colors"] if color != draft.colors["upstream"]]
    )
    draft.impair(sender, receiver, color=preferred, latency=draft.dice.randint(80, 130))
    _, policy = draft.app_route_policy(sender)
    otherwise = draft.dice.choice(("any", "strict", "fallback"))
    rule = {"sla": draft.sla_class(), "preferred_color": preferred, "otherwise": otherwise}
    draft.insert(policy, draft.match("upstream") | rule)
    stream["path_changed"] = draft.chance(0.5)
