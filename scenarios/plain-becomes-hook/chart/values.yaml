hook: false
