fixed: false
password: from-values
