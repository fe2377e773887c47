en:
  length:
    minutes: "{count} min"
    hours: "{count} hours"
    days: "{count} days"
es:
  length:
    minutes: "{count} min"
    hours: "{count} horas"
    days: "{count} días"
