hook: true
