apiVersion: v2
name: safe-empty-lookup
version: 0.1.0
