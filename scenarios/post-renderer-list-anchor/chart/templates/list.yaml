apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: first
    data: &shared
      colour: blue
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: second
    data: *shared
