en:
  length:
    minutes: "{count} min"
    hours: "{count} hours"
    days: "{count} days"
    change: "{length} before this reading[, by {user}]: {message}"
es:
  length:
    minutes: "{count} min"
    hours: "{count} horas"
    days: "{count} días"
    change: "{length} antes de esta lectura[, por {user}]: {message}"
