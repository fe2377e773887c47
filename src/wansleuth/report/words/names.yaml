en:
  ask:
    unknown_name: "I know no site, router or host called {subject}. What is its address, or which site do you mean?"
    similar_name: "I do not know that name. Do you mean {subject}? If not, what is its address?"
    dns_failed: "DNS gave me no answer for {subject}. What is its address?"
  names:
    found: "[{name} has {several} addresses|{name} is {address}|{name}][, {service}][ ({origin})][: {where}]."
    application: "{name} is in the names file with no address[, on {service}]. I trace it by its client, and match the flows afterwards."
    site: "{name} is a site.[{?none} The Manager lists no LAN for it.| Its LANs:]"
    service: "[{protocol}/{port}|port {port}|{protocol}]"
    names_file: "from the names file"
    dns: "from DNS"
    where: "[at {places}|{?asked}in no site's subnets or routes|I could not ask the Manager where it is]"
    more: "And {count} more."
    split_dns: "A client's own DNS server may give it another address."
es:
  ask:
    unknown_name: "No conozco ningún sitio, router ni host llamado {subject}. ¿Cuál es su dirección, o a qué sitio te refieres?"
    similar_name: "No conozco ese nombre. ¿Te refieres a {subject}? Si no, ¿cuál es su dirección?"
    dns_failed: "El DNS no me ha respondido por {subject}. ¿Cuál es su dirección?"
  names:
    found: "[{name} tiene {several} direcciones|{name} es {address}|{name}][, {service}][ ({origin})][: {where}]."
    application: "{name} está en el archivo de nombres sin dirección[, en {service}]. La rastreo por su cliente, y elijo los flujos después."
    site: "{name} es un sitio.[{?none} El Manager no indica ninguna LAN suya.| Sus LAN:]"
    service: "[{protocol}/{port}|puerto {port}|{protocol}]"
    names_file: "según el archivo de nombres"
    dns: "según el DNS"
    where: "[en {places}|{?asked}fuera de las subredes y rutas de todos los sitios|no he podido preguntar al Manager dónde está]"
    more: "Y {count} más."
    split_dns: "El servidor DNS de un cliente puede darle otra dirección."
