- en: ["what changed [at <site>] [<since>]", "(what changed | what has changed | changes) [(at | in | on) <site>] [<since>]"]
  es: ["que ha cambiado [en <site>] [<since>]", "(que cambio | cambios) [en <site>] [<since>]"]
  examples: |
    who changed it?
    did anyone push anything?
    who touched the config of SITE?
    ¿quién lo ha cambiado?
    did anyone change anything on SITE TIME?
    ¿ha habido cambios recientes en SITE?
    who changed the acl?
    show the audit log
    ¿quién lo cambió?
    ¿qué ha cambiado TIME?
    ¿quién tocó la política?
    i didn't touch that acl, who changed it?
    did anyone push a policy TIME?
    ¿ha cambiado algo?
    últimos cambios en SITE
    what changed at SITE ONSET?
    did anyone push anything TIME?
    what changed?
    ¿se modificó algo TIME?
    when was that acl changed?
    were there any config changes at SITE TIME
    any policy changes TIME?
    hubo algún cambio reciente en SITE?
    was there a policy push TIME?
    what was changed TIME
    ¿hubo cambios TIME?
    has anything changed recently?
    did anybody touch the policy TIME?
    ¿qué ha cambiado?
    anything pushed TIME?
