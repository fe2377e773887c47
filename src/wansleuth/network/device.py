"""What the Manager has on file about each device, besides its health."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Device:
    """An edge or a controller that has joined. `role` is the Manager's word, and `chassis` its serial number."""

    system_ip: str
    role: str
    model: str = ""
    chassis: str = ""
    board_serial: str = ""


@dataclass(frozen=True, slots=True)
class Registration:
    """A row of the list of allowed devices. A serial number that is not in use has neither a name nor a system IP.

    `certificate_state` and `config_state` are the Manager's words, and empty where they say that all is well.
    """

    chassis: str
    name: str = ""
    system_ip: str = ""
    site: str = ""
    model: str = ""
    certificate_until: float | None = None
    certificate_state: str = ""
    config_state: str = ""


@dataclass(frozen=True, slots=True)
class Restarts:
    """Counted over the device's whole life."""

    system_ip: str
    reboots: int | None
    crashes: int | None
