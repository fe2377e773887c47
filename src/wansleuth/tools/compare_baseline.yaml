- en: ["compare with baseline [<name>]", "compare [with | to | against] [the] [last | latest] baseline [<name>]", "did (we | i | it | that) break anything"]
  es: ["compara con la linea base [<name>]", "(compara | comparar) [con] [la] linea base [<name>]", "hemos roto algo"]
  examples: |
    did we break anything?
    did the change break anything?
    the change is done, is anything worse?
    run the post-checks
    compare before and after
    compare with the snapshot
    how does it look against the baseline?
    what is different from before the change?
    is everything back as it was?
    check against the pre-change state
    anything worse than before the upgrade?
    post-change validation please
    can we close the change window?
    diff against the snapshot we took earlier
    did the upgrade hurt anything?
    are we back to the baseline?
    what did the change do?
    compare with the baseline for TICKET
    post-checks for TICKET
    what differs from the baseline?
    show the differences since the snapshot
    any regressions after the change?
    did we lose anything in the migration?
    is anything broken that worked before the change?
    validate the change against the baseline
    maintenance is over, compare with the pre-check
    how does now compare to the snapshot?
    before versus after please
    does everything match the baseline?
    compara con la instantánea
    ¿qué difiere de la línea base?
    ¿ha empeorado algo tras la actualización?
    ¿hemos roto algo con el cambio?
    compara antes y después
    haz las comprobaciones posteriores al cambio
    ¿está todo como antes del cambio?
    est-ce que le changement a cassé quelque chose ?
    hat die änderung etwas kaputt gemacht?
    a mudança quebrou alguma coisa?
    la modifica ha rotto qualcosa?
