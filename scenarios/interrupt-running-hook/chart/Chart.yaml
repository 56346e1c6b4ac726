apiVersion: v2
name: interrupt-running-hook
version: 0.1.0
