fail: false
