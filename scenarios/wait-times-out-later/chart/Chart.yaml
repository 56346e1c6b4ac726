apiVersion: v2
name: wait-times-out-later
version: 0.1.0
