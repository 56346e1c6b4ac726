apiVersion: v2
name: legacy-wait
version: 0.1.0
