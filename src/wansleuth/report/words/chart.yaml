en:
  chart:
    loss: "Loss, %"
    latency: "Latency, ms"
    no_data: "No data"
    peaks: "[up to {loss}% · {latency} ms|up to {loss}%|up to {latency} ms]"
    down: "Down"
    load: "Load"
    full: "Full"
    was_down: "down {down}[ · up to {loss}%]"
    peak_load: "Load up to {load}[{?percent}%| Mbit/s; the circuit's rate is unknown]"
    more: "{count} more circuits are not shown."
es:
  chart:
    loss: "Pérdida, %"
    latency: "Latencia, ms"
    no_data: "Sin datos"
    peaks: "[hasta {loss}% · {latency} ms|hasta {loss}%|hasta {latency} ms]"
    down: "Caído"
    load: "Carga"
    full: "Lleno"
    was_down: "caído {down}[ · hasta {loss}%]"
    peak_load: "Carga de hasta {load}[{?percent}%| Mbit/s; caudal del circuito desconocido]"
    more: "No se muestran otros {count} circuitos."
