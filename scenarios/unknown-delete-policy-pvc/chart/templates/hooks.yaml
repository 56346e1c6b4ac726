apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: keep-default
  annotations:
    helm.sh/hook: pre-install
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Mi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: keep-never
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-delete-policy: never
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Mi
---
# The claims bind only once a Pod uses them, and Argo CD waits for that.
apiVersion: batch/v1
kind: Job
metadata:
  name: seed
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: busybox:1.37
          command: ["true"]
          volumeMounts:
            - name: keep-default
              mountPath: /keep-default
            - name: keep-never
              mountPath: /keep-never
      volumes:
        - name: keep-default
          persistentVolumeClaim:
            claimName: keep-default
        - name: keep-never
          persistentVolumeClaim:
            claimName: keep-never
