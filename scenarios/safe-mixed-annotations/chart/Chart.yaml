apiVersion: v2
name: safe-mixed-annotations
version: 0.1.0
