hooks: ""
