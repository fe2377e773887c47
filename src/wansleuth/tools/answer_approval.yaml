- en: ["yes", "(yes | yep | yeah | y | approve | approved | confirm | confirmed) [go ahead | do it]", "(go ahead | do it | proceed)"]
  es: ["si", "(si | aprobado | apruebo | confirmo) [adelante | hazlo]", "(adelante | hazlo | dale)"]
  given: {approved: true}
  needs: approval
- en: ["ok", "(okay | sure | alright | fine)"]
  es: ["vale", "de acuerdo"]
  given: {approved: true, only_ok: true}
  needs: approval
- en: ["no", "(no | nope | n | don't | do not | deny | refuse) [thanks]", "[no | nah] (never mind | nevermind | forget it)"]
  es: ["no", "no gracias", "[no] (dejalo | olvidalo)"]
  given: {approved: false}
  needs: approval
