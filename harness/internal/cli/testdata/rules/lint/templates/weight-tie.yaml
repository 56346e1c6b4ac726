# At equal weight the Job's name sorts before its ConfigMap's.
apiVersion: v1
kind: ConfigMap
metadata:
  name: tie-settings
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
    helm.sh/hook-weight: {{ ternary "-1" "0" .Values.fixed | quote }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: tie-job
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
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
          envFrom:
            - configMapRef:
                name: tie-settings
