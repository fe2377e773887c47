- en: ["why"]
  es: ["por que"]
  given: {view: why}
  examples: |
    why is that?
    why is it being dropped?
    what makes you say so?
    how do you know?
    what's the evidence?
    what did the trace show?
    are you certain about that?
    walk me through the result
    what is the root cause then?
    ¿en qué te basas?
    ¿cuál es la causa?
    pourquoi ?
    warum?
    por quê?
    perché?
    なぜですか？
    why is it dropped there?
    why though?
    why?
    how come?
    ¿y eso por qué?
    why would it do that
    what's the reason for that?
    ¿por qué pasa eso?
    why do you think so?
    are you sure?
    ¿por qué?
    and why is that?
    why did that happen?
    but why
    are you sure? what did you actually see
    what are you basing that on?
    tldr?
    why's it dropping
    why is it doing that
    why does it fail?
    what's causing it?
    how sure are you?
    what proves that?
    what exactly did you see?
    ¿por qué falla?
    ¿estás seguro?
- en: ["shorter"]
  es: ["mas corto"]
  given: {view: shorter}
  examples: |
    bottom line?
    one sentence please
    be brief
    can you make that shorter
    too long, just the short version pls
    más corto, por favor
    in one sentence?
    tl;dr
    shorter
    tl;dr please, i'm on my phone
    just the headline please
    summarize
    too long
    resume en dos frases
    can i get the tldr
    en una línea
    más corto
    más breve por favor
    way too long, give me the short version
    resúmelo
    put that simply
    short version please
- en: ["any news"]
  es: ["alguna novedad"]
  given: {view: news}
  examples: |
    where are we with this?
    catch me up
    recap please
    ponme al día
    où en est-on ?
    got anything yet?
    is it done yet?
    any news?
    anything yet?
    ¿cómo va la traza?
    how's the trace going?
    ¿ya tienes algo?
    ¿se sabe algo?
    any update?
    anything new?
    any update? boss is asking
    ¿alguna novedad?
    have you found anything
    ¿hay novedades?
    still waiting... anything?
    bring me up to speed
- en: ["what next"]
  es: ["y ahora que"]
  given: {view: advice}
  examples: |
    is it the firewall?
    what should i do?
    what do we do now?
    so is it a network problem?
    is it us or the server?
    the server team says it's the network
    who should i call?
    which team owns this?
    is that block intended?
    ¿qué hago ahora?
    ¿entonces es la red o el servidor?
    ¿a quién aviso?
    so is it the network or not
    then who should i wake up?
    so it's not the network?
    is it our fault?
    so whose problem is it?
    who needs to act?
    network or app?
    can i tell them that it isn't us?
    ¿de quién es el problema entonces?
- en: ["how did you get that"]
  es: ["como has llegado a eso"]
  given: {view: steps}
  examples: |
    how do you know that?
    which tools did you use?
    how did you work that out?
    ¿cómo llegaste a esa conclusión?
    ¿de dónde sacaste eso?
    how did you get that?
    how did you come to that conclusion?
    what evidence did you use to get there?
    how did you work that out
    ¿cómo lo sabes?
    ¿cómo lo has averiguado?
    how did you figure that out?
    show me your reasoning
    ¿cómo has llegado a eso?
    ¿qué pasos has seguido?
    what did you base that on?
- en: ["verdict"]
  es: ["veredicto"]
  given: {view: verdict}
  examples: |
    just joined, what did you find?
    explain the finding
    no jargon
    in plain english please
    say that in simple words
    explain it like i'm five
    i'm not technical, what does that mean for us?
    en palabras sencillas
    explícamelo más fácil
    en termes simples ?
    erklär das bitte einfacher
    explica de forma simples
    spiegamelo in parole semplici
    no jargon please, what's broken?
    explica de novo o problema de SITE, sem termos técnicos
    explícamelo como si no supiera de redes
    dumb it down
    layman's terms?
    i don't speak network, what's wrong?
    say it without the acronyms
    resúmelo sin tecnicismos
    what have you found so far?
    i missed the start, what's the finding?
    remind me what the problem was
    which device was dropping it?
    what was the name of that rule again?
    ¿qué habías encontrado?
    ¿qué router era?
    was war nochmal das ergebnis?
    what have you got so far?
    which router was it again?
    recap the original issue for me
    what was the result again?
    which acl was it?
    what did we conclude?
    where was it being dropped again?
    sum up the fault so far
    what did the first trace say?
    recuérdame qué fallaba
    ok pretend i'm a shift supervisor and not a network person, what did you just find
    explain your steps
