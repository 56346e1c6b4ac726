apiVersion: v2
name: cleanup-reverse-order
version: 0.1.0
