- en: ["read trace [<trace_id>]", "(show | open) trace <trace_id>"]
  es: ["lee la traza [<trace_id>]", "(muestra | abre) la traza <trace_id>"]
  examples: |
    what's in trace NUMBER
    summarise trace NUMBER
    a colleague ran trace NUMBER earlier, what did it show?
    lee la traza NUMBER
    show me trace NUMBER
    what does trace NUMBER show?
    what did the last trace find?
    read trace NUMBER
    pull up trace NUMBER
    ¿qué dice la traza NUMBER?
    results of trace NUMBER
    a colleague ran trace NUMBER earlier, can you read that one?
    can you read trace id NUMBER
    abre la traza NUMBER
    pull up trace NUMBER, dave ran it earlier
    have a look at trace # PORT
    analyse the latest trace
