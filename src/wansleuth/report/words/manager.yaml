en:
  trouble:
    unavailable: "The SD-WAN Manager is unavailable: it shows a page in place of its API[ ({detail})], as it does during maintenance. Ask again in[ {minutes} min| a minute]. If this lasts, check that VMANAGE_URL is the Manager's own address."
    tenant: "I cannot act for the tenant on the SD-WAN Manager[ ({detail})]. Set VMANAGE_TENANT to the tenant's name, subdomain or id, or unset it for a tenant's own account."
  gap:
    yielded: "anything after the first {subject} s: the trace had seen none of this traffic, so I ended it early and gave its slot to a request that was waiting. Ask again when you are ready to try"
es:
  trouble:
    unavailable: "El SD-WAN Manager no está disponible: muestra una página en lugar de su API[ ({detail})], como durante un mantenimiento. Vuelve a preguntar en[ {minutes} min| un minuto]. Si continúa, revisa que VMANAGE_URL es la dirección del propio Manager."
    tenant: "No puedo actuar en nombre del tenant en el SD-WAN Manager[ ({detail})]. Pon en VMANAGE_TENANT su nombre, subdominio o id, o quítalo si la cuenta es del propio tenant."
  gap:
    yielded: "lo ocurrido tras los primeros {subject} s: la traza no había visto este tráfico, así que la terminé antes y cedí su plaza a una petición que esperaba. Vuelve a preguntar cuando puedas probar"
