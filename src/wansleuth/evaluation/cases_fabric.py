"""Draws a healthy fabric: its sites, names, addresses and topology."""

from ipaddress import IPv4Address, IPv4Network
from random import Random

from wansleuth.evaluation.cases_draft import Document, Draft, End, Layout

CITIES = (
    *("Aarhus", "Bergen", "Bilbao", "Bogota", "Calgary", "Denver", "Dublin", "Gdansk", "Geneva", "Houston"),
    *("Izmir", "Jakarta", "Leeds", "Lyon", "Monterrey", "Nairobi", "Osaka", "Perth", "Quito", "Rosario"),
    *("Sevilla", "Tampere", "Toledo", "Turin", "Utrecht", "Valencia", "Windhoek", "Zagreb"),
)
ROUTER_NAMES = ("{city}_{site}-{n}", "{code}-rtr-0{n}", "{CODE}-EDGE{n}", "ce{n}-{lower}", "S{site}-C8300-{n}")
LAN_PORTS = ("GigabitEthernet2", "GigabitEthernet5", "GigabitEthernet0/0/1", "GigabitEthernet3.{}", "Vlan{}")
TRANSPORTS = (
    ("mpls", "biz-internet"),
    ("biz-internet", "public-internet"),
    ("private1", "public-internet", "lte"),
    ("metro-ethernet", "biz-internet"),
    ("biz-internet",),
)
ADDRESS_PLANS = ("10.{a}.{b}.0/24", "172.{c}.{b}.0/24", "192.168.{b}.0/24", "10.{a}.{b}.128/25", "10.{a}.{b}.0/23")


def draw_fabric(dice: Random, layout: Layout, *, dual_server: bool = False, transports: int = 1) -> Draft:
    """The first site holds the client, the second the server, and in a hub layout the third is the hub."""
    count = dice.randint(5, 9)
    cities, sites = dice.sample(CITIES, count), dice.sample([*range(11, 99), *range(100, 4000, 50)], count)
    thirds, vpn = dice.sample(range(2, 250, 2), count), dice.choice((1, 2, 10, 20, 30, 100, 110, 400))
    naming, plan = dice.choice(ROUTER_NAMES), dice.choice(ADDRESS_PLANS)
    colors = dice.choice([choice for choice in TRANSPORTS if len(choice) >= transports])
    system = IPv4Address(dice.choice(("10.255.0.0", "1.1.0.0", "172.31.0.0")))
    edges: Document = {}
    ends = []
    for index, (city, site, third) in enumerate(zip(cities, sites, thirds, strict=True)):
        subnet = IPv4Network(plan.format(a=dice.randint(1, 120), b=third, c=dice.randint(16, 30)))
        dual = (index == 1 and dual_server) or (index < 2 and dice.random() < 0.25)
        words = {"city": city, "lower": city.lower(), "code": city[:3].lower(), "CODE": city[:3].upper(), "site": site}
        names = tuple(naming.format(**words, n=n) for n in ((1, 2) if dual else (1,)))
        interface = dice.choice(LAN_PORTS).format(dice.randint(10, 900))
        attached = IPv4Network(f"10.200.{third}.0/29") if dice.random() < 0.15 else subnet
        router = None if attached == subnet else attached[6]
        for number, name in enumerate(names, 1):
            edges[name] = {
                "site": site,
                "site_name": city,
                "system_ip": str(system + 256 * (index + 1) + number),
                "colors": list(colors),
                "lans": {interface: {"vpn": vpn, "address": f"{attached[number]}/{attached.prefixlen}"}},
                "routes": [{"vpn": vpn, "prefix": str(subnet), "via": str(router), "advertised": True}]
                if router
                else [],
            }
        ends.append(End(subnet[dice.randint(60, 120)], subnet, names, interface, router))
    client, server, hub, *bystanders = ends
    path = [dice.choice(client.edges), server.edges[0]]
    if layout == "hub":
        path.insert(1, hub.edges[0])
        for name in edges.keys() - set(hub.edges):
            edges[name]["hub"] = hub.edges[0]
    if layout == "internet":
        subnet = IPv4Network(dice.choice(("203.0.113.0/24", "198.51.100.0/24")))
        server, path = End(subnet[dice.randint(60, 250)], subnet), path[:1]
        for name in client.edges:
            edges[name]["routes"].append({"vpn": vpn, "prefix": "0.0.0.0/0", "via": "internet"})
    there = dice.choice(colors)
    back = dice.choice(colors) if dice.random() < 0.25 else there
    document = {"edges": edges, "flow_delay": 0}
    vpn_list = dice.choice(("CORP", f"VPN{vpn}", "ALL_VPNS", "corp-users"))
    return Draft(
        dice, document, layout, vpn, vpn_list, client, server, bystanders, path, {"upstream": there, "downstream": back}
    )
