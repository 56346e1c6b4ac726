credentials: false
