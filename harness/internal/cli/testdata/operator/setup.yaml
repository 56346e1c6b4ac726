apiVersion: v1
kind: ConfigMap
metadata: {name: site}
data: {region: north}
