apiVersion: v2
name: no-hooks-flag
version: 0.1.0
