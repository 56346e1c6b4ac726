apiVersion: v2
name: lookup-or-random
version: 0.1.0
