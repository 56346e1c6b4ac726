apiVersion: v2
name: safe-health-gate
version: 0.1.0
