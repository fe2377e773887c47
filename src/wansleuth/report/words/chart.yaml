en:
  chart:
    loss: "Loss, %"
    latency: "Latency, ms"
    no_data: "No data"
    peaks: "[up to {loss}% · {latency} ms|up to {loss}%|up to {latency} ms]"
    more: "{count} more circuits are not shown."
es:
  chart:
    loss: "Pérdida, %"
    latency: "Latencia, ms"
    no_data: "Sin datos"
    peaks: "[hasta {loss}% · {latency} ms|hasta {loss}%|hasta {latency} ms]"
    more: "No se muestran otros {count} circuitos."
