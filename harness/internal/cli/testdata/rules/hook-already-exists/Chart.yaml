apiVersion: v2
name: hook-already-exists
version: 0.1.0
