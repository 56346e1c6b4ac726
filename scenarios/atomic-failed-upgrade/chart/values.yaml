version: one
fail: false
