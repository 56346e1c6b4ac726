apiVersion: v2
name: generate-name-collision
version: 0.1.0
