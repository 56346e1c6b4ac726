hooks: 50
