- en: ["show policy [at <site>]", "show [me] [the] (policy | policies | acl | acls) [(at | in | on | of) <site>]"]
  es: ["muestra la politica [en <site>]", "(muestra | muestrame) (la politica | las politicas | la acl) [(en | de) <site>]"]
  examples: |
    which policy applies at SITE
    what acls are on SITE?
    list the firewall rules of SITE
    let me see that access list
    what is in that policy?
    print the rule that drops it
    don't trace, just read the policy
    which data policies are applied to SITE?
    ¿qué políticas hay en SITE?
    enséñame esa acl
    ¿qué reglas tiene el firewall de SITE?
