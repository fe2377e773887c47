- en: ["list traces [at <site>]", "[list | show] [the] traces [at <site>]"]
  es: ["lista las trazas [en <site>]", "[lista | muestra] [las] trazas [en <site>]"]
  examples: |
    which traces do we have
    are there any active traces
    are there any traces running at SITE right now?
    lista las trazas
    what traces have been run TIME?
    which traces are running?
    show existing traces
    any traces running at SITE right now?
    do we have any traces TIME?
    muestra las últimas trazas
    ¿hay trazas activas?
    any old traces for SITE?
    what traces exist
    ¿qué trazas hay?
    which traces are running at SITE?
    show me recent traces for SITE
    list traces
