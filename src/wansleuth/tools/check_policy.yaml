- en: ["policy <source> to <destination> (<port> | <vpn>)*", "policy [from] <source> (to | -> | → | >) <destination> ([on] <port> | [in] <vpn>)*"]
  es: ["politica <source> a <destination> (<port> | <vpn>)*", "politica [de | desde] <source> (a | hacia) <destination> ([por] <port> | [en] <vpn>)*"]
  examples: |
    is PORT allowed from SITE to SITE?
    is PORT allowed from ADDRESS to ADDRESS?
    is PORT open between SITE and NAME?
    is SITE allowed to reach NAME?
    is ADDRESS permitted to connect to ADDRESS on PORT?
    does the firewall allow ADDRESS to ADDRESS PORT?
    would an acl block SITE to ADDRESS on PORT?
    is there a rule that blocks ADDRESS from NAME?
    does any policy deny that?
    would the configuration allow it?
    according to the config, can SITE reach ADDRESS PORT?
    without tracing, tell me whether ADDRESS may talk to ADDRESS on PORT
    PORT from SITE to SITE fails, but don't trace it
    no trace please, only check the rules for SITE to NAME
    in theory, would ADDRESS get to NAME?
    the new server goes in next week. will SITE be able to reach ADDRESS on PORT?
    nothing is connected yet, would traffic from ADDRESS to ADDRESS PORT pass?
    for the auditors: may SITE access ADDRESS on PORT?
    predict what happens to ADDRESS to ADDRESS PORT
    dry run SITE to ADDRESS PORT against the policies
    is that permitted by policy?
    can the guest wifi in SITE reach NAME?
    can VPN at SITE reach ADDRESS?
    do we filter PORT from SITE to ADDRESS?
    config check only: ADDRESS to ADDRESS PORT
    ¿está permitido PORT de SITE a ADDRESS?
    ¿la política deja pasar ADDRESS a ADDRESS por el PORT?
    ¿hay alguna regla que bloquee SITE hacia NAME?
    según la configuración, ¿puede SITE llegar a ADDRESS en el PORT?
    sin trazar, ¿lo permite el firewall?
    le PORT est-il autorisé de ADDRESS vers ADDRESS ?
    d'après la configuration, SITE peut-il joindre NAME ?
    darf SITE laut regelwerk auf ADDRESS PORT zugreifen?
    ist PORT von ADDRESS zu ADDRESS erlaubt?
    a PORT está liberada de SITE para ADDRESS?
    a política permite ADDRESS acessar NAME?
    la PORT è consentita da SITE a ADDRESS?
    ADDRESS から ADDRESS への PORT は許可されていますか？
    don't trace, just read the policy: is PORT allowed from ADDRESS to ADDRESS?
    policy ADDRESS to ADDRESS PORT
    would the config let it through?
    ¿está permitido el PORT de SITE a ADDRESS?
    ist PORT von ADDRESS nach ADDRESS freigeschaltet? bitte nur in die konfiguration schauen.
    audit question: can hosts in SITE talk to ADDRESS on PORT, going by the config?
    is PORT allowed from SITE to ADDRESS?
    we go live TIME. will ADDRESS be able to open ADDRESS on PORT?
    is anything of ours blocking SITE to ADDRESS on PORT?
    sin lanzar ninguna traza: ¿alguna acl corta de ADDRESS a ADDRESS en el PORT?
    for the compliance review: does our configuration permit ADDRESS to reach ADDRESS on PORT?
    could one of our acls be the reason? ADDRESS to ADDRESS, PORT
    before the rollout: is there a rule in the way between SITE and ADDRESS, PORT?
    security wants to know whether ADDRESS is permitted to use ADDRESS PORT
    please confirm from the configs that ADDRESS may connect to ADDRESS on PORT
    prepping for cab. going by config alone, is ADDRESS permitted to reach ADDRESS on PORT? don't start a trace.
    would the rules give the same answer for SITE?
    do any of our rules actually forbid ADDRESS to ADDRESS on that port? just read the config
    nobody's sending anything yet, but would policy let SITE talk to ADDRESS on PORT?
    just from the rulebase, is there anything denying that pc to ADDRESS PORT?
    sin lanzar traza, la config permite q ADDRESS llegue a ADDRESS por PORT?
    y desde SITE está permitido?
    new ct scanner goes live TIME on ADDRESS. dont trace anything, just going by config is it permitted to ADDRESS on PORT?
    does the config agree? policy check only, SITE to ADDRESS PORT
    audit question, not an outage: do our rules permit SITE to reach ADDRESS on PORT?
    cab prep: going purely by config, is SITE permitted to ADDRESS on PORT? dont run anything live
    audit asks if SITE is allowed to ADDRESS on PORT. on paper only
    is ADDRESS to ADDRESS PORT permitted
    would SITE be blocked going to ADDRESS on PORT?
    is anything in the config stopping ADDRESS reaching ADDRESS PORT?
    do the acls let SITE through to ADDRESS on PORT?
    do the rules allow it?
    is that even allowed?
    on paper, is SITE to NAME open?
    should ADDRESS be able to reach ADDRESS on PORT by design?
    rule check: SITE to ADDRESS PORT
    check the rulebase for ADDRESS to ADDRESS PORT
    is PORT blocked between SITE and ADDRESS?
    are we denying ADDRESS to ADDRESS on PORT anywhere?
    before we cut over, will the firewall pass SITE to ADDRESS PORT?
    pre-check for tomorrow's migration: ADDRESS to ADDRESS PORT, permitted or not?
    compliance asks whether SITE can access NAME
    pentest finding says that SITE can reach ADDRESS on PORT, does the policy really allow that?
    no live test, just tell me if policy permits ADDRESS to NAME
    is SITE allowed as well?
    is PORT permitted too?
    what does the config say about that flow?
    is an acl in the way?
    ¿tiene permiso ADDRESS para conectar a ADDRESS en el PORT?
    ¿está abierto el PORT desde SITE hacia ADDRESS?
    solo mirando la config, ¿pasa ADDRESS a NAME?
    ¿las reglas lo permiten?
    une règle bloque-t-elle SITE vers ADDRESS sur le PORT ?
    blockiert eine regel ADDRESS nach ADDRESS PORT?
    existe regra bloqueando ADDRESS para ADDRESS na PORT?
    le regole permettono a SITE di raggiungere ADDRESS?
    could VPN in SITE get to NAME?
    can VPN in SITE reach NAME?
    would VPN at SITE be able to open NAME?
    can VPN users get to ADDRESS?
    ¿puede VPN de SITE llegar a NAME?
