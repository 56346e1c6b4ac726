apiVersion: v2
name: object-moves-between-releases
version: 0.1.0
