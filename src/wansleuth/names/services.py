"""The ports of the services that people name."""

import re
from typing import Literal

_TABLE: list[tuple[str, int, Literal["tcp", "udp"] | None]] = [
    ("ftp", 21, "tcp"),
    ("ssh, sftp, scp, putty, sshing", 22, "tcp"),
    ("telnet", 23, "tcp"),
    ("smtp", 25, "tcp"),
    ("tacacs", 49, "tcp"),
    ("dns, nslookup, name resolution, resolucion de nombres", 53, "udp"),
    ("dhcp", 67, "udp"),
    ("tftp", 69, "udp"),
    ("http", 80, "tcp"),
    ("kerberos", 88, None),
    ("pop3", 110, "tcp"),
    ("ntp", 123, "udp"),
    ("imap", 143, "tcp"),
    ("snmp", 161, "udp"),
    ("ldap", 389, "tcp"),
    ("https", 443, "tcp"),
    ("smb, cifs", 445, "tcp"),
    ("syslog", 514, "udp"),
    ("ldaps", 636, "tcp"),
    ("imaps", 993, "tcp"),
    ("mssql", 1433, "tcp"),
    ("radius", 1812, "udp"),
    ("nfs", 2049, None),
    ("mysql, mariadb", 3306, "tcp"),
    ("rdp, remote desktop, escritorio remoto, mstsc", 3389, "tcp"),
    ("sip", 5060, None),
    ("postgres, postgresql", 5432, "tcp"),
    ("vnc", 5900, "tcp"),
    ("redis", 6379, "tcp"),
]
SERVICES = {name: (port, protocol) for names, port, protocol in _TABLE for name in names.split(", ")}
_NAMED = re.compile(rf"(?<![a-z])({'|'.join(SERVICES)})(?![a-z])")
# People mean these too, but so loosely that only a model's reading can tell.
_LOOSELY = {
    r"web|brows|url|tls|ssl": (80, 443),
    r"file ?shar|shared (drive|folder)": (445,),
    r"sql": (1433,),
    r"oracle": (1521,),
}


def ports_named(text: str) -> set[int]:
    """`text` is in lower case."""
    loosely = (port for pattern, ports in _LOOSELY.items() if re.search(rf"\b(?:{pattern})", text) for port in ports)
    return {*(SERVICES[name][0] for name in _NAMED.findall(text)), *loosely}
