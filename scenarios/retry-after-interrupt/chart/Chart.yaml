apiVersion: v2
name: retry-after-interrupt
version: 0.1.0
