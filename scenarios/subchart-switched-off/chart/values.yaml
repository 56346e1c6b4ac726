store:
  enabled: true
