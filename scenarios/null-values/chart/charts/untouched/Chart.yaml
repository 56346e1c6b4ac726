apiVersion: v2
name: untouched
version: 0.1.0
