- en: ["top <site> [<since>]", "top [apps | applications | talkers] (at | in | for) <site> [<since>]"]
  es: ["top <site> [<since>]", "top [aplicaciones] (de | en) <site> [<since>]"]
  examples: |
    who is eating the bandwidth?
    who is eating the bandwidth at SITE?
    what is filling the link in SITE?
    what's hogging the circuit at SITE?
    what is saturating SITE?
    why is the SITE line full?
    which applications use the most at SITE?
    top talkers there?
    biggest bandwidth users in SITE
    show the heaviest apps for SITE
    who is downloading so much in SITE?
    what is all that traffic?
    traffic breakdown for SITE
    break down the usage at SITE by application
    what was using the bandwidth at SITE TIME?
    where is the bandwidth going in SITE?
    which hosts send the most there?
    what's consuming the pipe?
    busiest applications at SITE
    ¿qué está llenando el enlace de SITE?
    ¿quién consume más ancho de banda en SITE?
    ¿qué aplicaciones gastan más allí?
    principales consumidores de SITE
    ¿en qué se va el caudal de SITE?
    qu'est-ce qui sature le lien de SITE ?
    quelles applications consomment le plus ?
    wer verbraucht die bandbreite in SITE?
    was lastet die leitung in SITE aus?
    quem está consumindo a banda em SITE?
    chi sta occupando la banda a SITE?
    SITE で帯域を使っているのは何ですか？
    what's eating the bandwidth in SITE?
    top SITE
    ¿quién está saturando el enlace de SITE?
    qui consomme la bande passante à SITE?
    aplicaciones con más tráfico en SITE
    which apps do they use most there?
    ok. whats using the most data here at the moment, maybe we can switch something off
    could be congestion i suppose, what are the top talkers at the plant?
    ni modo. oye y en SITE qué se está comiendo el enlace
    whats the traffic made of
    biggest apps by bandwith at SITE?
    top apps at SITE
    what are the top apps at SITE?
    whatever is chewing up the pipe at SITE
    the busiest applications in SITE
    the heaviest applications at SITE
    what's using the most bandwidth there?
    dime qué aplicaciones consumen más en SITE
    ¿qué está consumiendo el ancho de banda en SITE?
    who's the hog?
    what's maxing out SITE?
    what's clogging the line at SITE?
    what is SITE's link full of?
    which app is the culprit for the load in SITE?
    what are they doing with all that bandwidth?
    app mix at SITE
    what's running over the wan in SITE?
    is someone streaming at SITE?
    largest flows at SITE
    bandwidth usage by app for SITE
    what's soaking up the capacity?
    most used applications there
    who is swamping SITE?
    what takes up most of the circuit?
    ¿quién se come el enlace?
    top de aplicaciones de SITE
    ¿qué tráfico hay en SITE?
    ¿qué es lo que más se usa allí?
    welche anwendungen erzeugen den meisten verkehr in SITE?
    quais aplicações mais consomem em SITE?
    quali applicazioni consumano di più a SITE?
