# A Service with no selector, which points at a server outside the cluster.
apiVersion: v1
kind: Service
metadata:
  name: database
spec:
  ports:
    - port: 5432
---
apiVersion: v1
kind: Endpoints
metadata:
  name: database
subsets:
  - addresses:
      - ip: 198.51.100.7
    ports:
      - port: 5432
