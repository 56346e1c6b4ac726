apiVersion: v2
name: unquoted-weight
version: 0.1.0
