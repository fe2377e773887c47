- en: ["baseline [<name>]", "(save | take) [a] baseline [[as | called | named | for] <name>]"]
  es: ["linea base [<name>]", "(guarda | guardar | toma) [una | la] linea base [[como | para] <name>]"]
  examples: |
    save a baseline before the change
    take a snapshot of the network
    take a pre-change snapshot
    record the state now, we start the change in ten minutes
    we are about to push, capture a baseline
    run the pre-checks for tonight's change
    remember how things are now so we can compare afterwards
    snapshot everything before the upgrade
    baseline the fabric please
    store the current state for the maintenance window
    do a before picture
    save the current state
    make a checkpoint before we start
    change window opens TIME, take a baseline
    i need a reference to compare against later
    pre-change capture please
    keep a copy of today's state
    create a baseline
    new baseline for TICKET
    save a snapshot as TICKET
    snapshot before TICKET
    take a baseline, we start TICKET now
    capture the pre-upgrade state
    freeze a picture of the fabric before we touch it
    before we migrate, save what everything looks like
    note the current state for a later comparison
    can you baseline the network?
    we are starting maintenance, do the pre-check
    get a before snapshot for the change record
    record a known good state
    crea una línea base para TICKET
    toma una instantánea antes de actualizar
    vamos a empezar el cambio, guarda cómo está todo
    guarda una línea base antes del cambio
    haz una foto de la red antes de la ventana
    guarda el estado actual
    haz las comprobaciones previas al cambio
    prends un instantané avant le changement
    speichere den zustand vor der änderung
    salve o estado antes da mudança
    salva lo stato prima della modifica
