data: true
