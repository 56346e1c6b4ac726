extras: true
