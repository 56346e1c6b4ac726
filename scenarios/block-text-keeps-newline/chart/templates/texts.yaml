{{- $text := ternary "|\n    one\n    two" (quote "one\ntwo\n") .Values.asBlock -}}
# Both spellings mean the same text, with a newline at its end.
apiVersion: v1
kind: ConfigMap
metadata:
  name: before-separator
data:
  text: {{ $text }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: end-of-file
data:
  text: {{ $text }}
