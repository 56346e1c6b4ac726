fields: 1
