- en:
    - "stop"
    - "[ok] (stop | cancel | abort | halt) [it | that | this | everything | watching | tracing | [the | that | my] (trace | watch | request)] [now]"
  es:
    - "para"
    - "(para | parar | paralo | deten | detener | detente | detenlo | cancela | cancelar | cancelalo) [la (traza | vigilancia) | eso | todo] [ya]"
  examples: |
    stop monitoring
    para
    cancela
    please cancel the trace
    por favor para
    cancel that, wrong site
    deja de vigilar
    no need to watch any more
    stop the trace on SITE
    stop...
    stop.
    please stop
    para, por favor
    cancela la traza
    ya puedes parar
    no, cancel
    abort
    ok you can stop watching now, thanks
    cancel that
    ¡para!
    para la traza porfa
    detén la vigilancia
    enough, stop the capture
    stop, please.
    stop please
    párala
    stop…
    stop tracing
    para ya
    you can kill the trace, we found it
    stop
    please, stop it
    kill the watch
    ok stop it
    suficiente, detente
    stop!
    para la traza
    stop?
    stop!!!
    that's all, you can stop
    that's enough
    please stop!
    para la traza por favor
- en: ["never mind", "[no | nah] (nevermind | never mind | forget it | no)"]
  es: ["dejalo", "olvidalo"]
  needs: question
