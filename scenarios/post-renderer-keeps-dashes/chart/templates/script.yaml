apiVersion: v1
kind: ConfigMap
metadata:
  name: script
data:
  run.sh: |
    echo a
    # --------
    echo b
