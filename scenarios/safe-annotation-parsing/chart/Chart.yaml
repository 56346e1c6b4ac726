apiVersion: v2
name: safe-annotation-parsing
version: 0.1.0
