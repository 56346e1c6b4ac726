apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: ledger
spec:
  serviceName: ledger
  selector: {matchLabels: {app: ledger}}
  template:
    metadata: {labels: {app: ledger}}
    spec:
      containers:
        - name: main
          image: example.invalid/ledger:1
          envFrom: [{secretRef: {name: ledger}}]
          volumeMounts: [{name: books, mountPath: /books}]
  volumeClaimTemplates:
    - metadata: {name: books}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
