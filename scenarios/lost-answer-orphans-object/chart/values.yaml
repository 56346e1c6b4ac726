hasNew: false
