apiVersion: v2
name: hook-finalizer-refused
version: 0.1.0
