apiVersion: v2
name: step-hangs
version: 0.1.0
