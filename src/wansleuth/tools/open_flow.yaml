- en: ["more detail", "(details | more details)"]
  es: ["mas detalle", "(detalles | mas detalles)"]
  examples: |
    show me the path hop by hop
    enséñame el camino salto a salto
    detalle
    give me the full breakdown
    dame más detalle
    i need more info
    más detalle
    can you give me more detail on that
    can you elaborate?
    show me the hops
    more detail please
    amplía la información
    más detalles
    can i get that hop by hop
    detalle salto a salto
    expand on that
    more
    more detail
    explícalo mejor
    can i get the hop by hop view
    explícamelo con más detalle
    dame más detalles
    walk me through it hop by hop
    details
    can you go into more detail on that?
- en: ["show flow <flow_id> [of trace <trace_id>]", "flow <flow_id>"]
  es: ["muestra el flujo <flow_id> [de la traza <trace_id>]", "flujo <flow_id>"]
  examples: |
    flow NUMBER please
    quiero ver el detalle del flujo NUMBER
    enséñame el flujo NUMBER de la traza NUMBER
    don't trace again, just show flow NUMBER
    what about flow NUMBER?
    show flow NUMBER
    muestra el flujo NUMBER
    enséñame el flujo NUMBER
    details on flow # NUMBER
    open flow NUMBER
    drill into flow NUMBER
    show me flow NUMBER
    let me see flow NUMBER
    flujo NUMBER
    muéstrame el flujo NUMBER
    tell me about flow NUMBER
    can i see the second flow
    what happened to flow NUMBER?
