en:
  routes:
    title: "{device} has {installed} installed [{?one}route|routes][ to {address}][ in VPN {vpn}][, and {not_installed} not installed]."
    row: "VPN {vpn}[, from {origin}][, {color}][{?installed}|, not installed]"
es:
  routes:
    title: "{device} tiene {installed} [{?one}ruta instalada|rutas instaladas][ hacia {address}][ en la VPN {vpn}][, y {not_installed} sin instalar]."
    row: "VPN {vpn}[, desde {origin}][, {color}][{?installed}|, sin instalar]"
