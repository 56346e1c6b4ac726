apiVersion: v2
name: safe-create-or-apply
version: 0.1.0
