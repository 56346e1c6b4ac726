version: one
replicas: 1
