en:
  turn:
    working: "⏳ I am working on this."
    worked: "⏳ Done: my reply is below."
    queued: "⏳ I have your message, and will answer it as soon as I have finished what came before. Say \"stop\" to cancel both."
    overdue: "I gave up after {seconds} s, because the Manager or the model is too slow. Any trace of mine is being stopped. Ask again in a few minutes."
    unconfirmed: "⏳ Webex did not confirm my reply. If you do not see it above, please ask again."
    late: "Flows that reached the Manager late change my answer. {claim}"
es:
  turn:
    working: "⏳ Estoy en ello."
    worked: "⏳ Hecho: mi respuesta está debajo."
    queued: "⏳ Tengo tu mensaje y lo responderé en cuanto termine lo anterior. Di \"stop\" para cancelar ambos."
    overdue: "Lo he dejado tras {seconds} s, porque el Manager o el modelo van demasiado lentos. Estoy parando mi traza, si la hay. Vuelve a preguntar en unos minutos."
    unconfirmed: "⏳ Webex no ha confirmado mi respuesta. Si no la ves arriba, vuelve a preguntar."
    late: "Unos flujos que llegaron tarde al Manager cambian mi respuesta. {claim}"
