- en: ["compare <site> with <other>", "compare <site> (and | to | against) <other>"]
  es: ["compara <site> con <other>", "compara <site> y <other>"]
  examples: |
    how does SITE differ from SITE?
    put SITE and SITE side by side
    what does SITE have that SITE hasn't?
    is SITE worse than SITE?
    ¿en qué se diferencian SITE y SITE?
    ¿está peor SITE que SITE?
- en: ["compare with <other>"]
  es: ["compara con <other>"]
- en: ["is it only <site>"]
  es: ["es solo <site>"]
  examples: |
    is it just SITE?
    is SITE the only one?
    are other sites affected too?
    is it only that site?
    who else has this?
    is this widespread?
    is it just us?
    ¿le pasa a alguien más?
    ¿es solo esa sede?
    ¿afecta a otras sedes?
    is it only them?
    anywhere else hurting or is it only them
