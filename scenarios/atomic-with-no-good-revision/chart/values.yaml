broken: true
