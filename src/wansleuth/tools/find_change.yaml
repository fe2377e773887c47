- en: ["which change", "which change (broke | caused | began | did) (it | this | that)", "who broke (it | this | that)"]
  es: ["que cambio lo provoco", "que cambio (fue | lo rompio | lo causo)", "quien lo (rompio | ha roto)"]
  examples: |
    which change broke it?
    which change caused this?
    who added that rule?
    who put that acl there?
    when was that sequence added?
    when did this rule appear?
    who did this?
    who is responsible for that line?
    which push introduced the drop?
    find the commit that broke it
    since when has that been in the config?
    it worked last week, which config change did it?
    bisect the config history
    was it last night's push that broke this?
    who made the change that blocks it?
    show me the line that broke it and its author
    which version first had the block?
    which change introduced this rule?
    what change started this?
    which commit added the drop?
    who wrote that rule?
    who created that sequence?
    whose change was it?
    which config version broke this traffic?
    find the change that caused it
    find the guilty change
    which edit blocked this?
    track down the change behind this drop
    blame that line
    when was that deny put in, and by whom?
    which template push caused the block?
    ¿qué cambio causó el bloqueo?
    ¿de quién fue el cambio que lo rompió?
    busca el cambio culpable
    ¿qué cambio lo rompió?
    ¿qué cambio lo rompió y quién lo hizo?
    which change did it and who made it?
    ¿quién añadió esa regla?
    ¿cuándo se metió esa secuencia?
    ¿quién ha puesto esa acl?
    quel changement a provoqué ça ?
    wer hat diese regel eingebaut?
    qual mudança causou isso?
    chi ha aggiunto quella regola?
