mode: a
withJob: false
