fromUser: false
newDefault: true
