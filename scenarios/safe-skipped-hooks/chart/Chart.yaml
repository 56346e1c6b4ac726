apiVersion: v2
name: safe-skipped-hooks
version: 0.1.0
