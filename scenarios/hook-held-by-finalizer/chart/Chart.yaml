apiVersion: v2
name: hook-held-by-finalizer
version: 0.1.0
