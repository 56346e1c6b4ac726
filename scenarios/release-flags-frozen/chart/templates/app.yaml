apiVersion: v1
kind: ConfigMap
metadata:
  name: app
data:
  isInstall: {{ .Release.IsInstall | quote }}
  isUpgrade: {{ .Release.IsUpgrade | quote }}
