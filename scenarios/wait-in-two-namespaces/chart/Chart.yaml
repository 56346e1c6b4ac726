apiVersion: v2
name: wait-in-two-namespaces
version: 0.1.0
