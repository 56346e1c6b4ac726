apiVersion: v2
name: safe-every-sync
version: 0.1.0
