- en: ["locate <address>"]
  es: ["localiza <address>"]
