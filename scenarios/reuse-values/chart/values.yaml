fromUser: false
newDefault: false
