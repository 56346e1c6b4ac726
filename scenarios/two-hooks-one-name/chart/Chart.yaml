apiVersion: v2
name: two-hooks-one-name
version: 0.1.0
