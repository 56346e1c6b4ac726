formatVersion: 1
regressions: []
