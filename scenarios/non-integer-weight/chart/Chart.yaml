apiVersion: v2
name: non-integer-weight
version: 0.1.0
