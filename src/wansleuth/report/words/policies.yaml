en:
  policies:
    title: "{count} [{?one}policy applies|policies apply] at [{name}|site {site}] ({devices})."
    none: "No ACL, firewall or centralized data or app-route policy applies at [{name}|site {site}] ({devices})."
    unread: "I could not read all the policy of site {site} ({devices}), and found none in the rest."
    at_fault: "The policy at fault on {devices}: {policy}[, {rule}].[{?several} The router shortens names, and {count} definitions fit.]"
    more: "{count} more are not shown."
    kind: {acl: "ACL", extended: "IOS ACL", standard: "IOS ACL", firewall: "Firewall", data_policy: "Data policy", app_route: "App-route", route_map: "Route map"}
    place: "[{name}|no policy map][, {side} on {interface}][, zone pair {zone_pair} ({zones})][, on {device}][, VPN {vpns}][, {origin}][, of policy group {group}][{?undefined}, not defined][ ({left_out} sequences not shown)]"
    origin: {service: "from the LAN", tunnel: "from the tunnels", all: "both ways"}
    default: "default"
    action: {inspect_apps: "inspect, then by application,", nat: "accept, out through NAT,", sig: "accept, to SIG,", redirect: "accept, redirected,"}
    rule: "{action}[ {match}][, SLA {sla}][ ({steering})][{?guilty} ← at fault]"
es:
  policies:
    title: "En [{name}|el sitio {site}] ({devices}) se [{?one}aplica 1 política|aplican {count} políticas]."
    none: "En [{name}|el sitio {site}] ({devices}) no se aplica ninguna ACL, firewall ni política centralizada de datos o app-route."
    unread: "No pude leer toda la política del sitio {site} ({devices}), y en el resto no encontré ninguna."
    at_fault: "La política que falla en {devices}: {policy}[, {rule}].[{?several} El router acorta los nombres, y encajan {count} definiciones.]"
    more: "No se muestran {count} más."
    kind: {acl: "ACL", extended: "ACL de IOS", standard: "ACL de IOS", firewall: "Firewall", data_policy: "Pol. de datos", app_route: "App-route", route_map: "Route map"}
    place: "[{name}|sin policy map][, {side} en {interface}][, par de zonas {zone_pair} ({zones})][, en {device}][, VPN {vpns}][, {origin}][, del policy group {group}][{?undefined}, sin definir][ (no se muestran {left_out} secuencias)]"
    origin: {service: "desde la LAN", tunnel: "desde los túneles", all: "en ambos sentidos"}
    default: "por defecto"
    action: {inspect_apps: "inspect, y luego por aplicación,", nat: "accept, salida por NAT,", sig: "accept, hacia SIG,", redirect: "accept, desviado,"}
    rule: "{action}[ {match}][, SLA {sla}][ ({steering})][{?guilty} ← la que falla]"
