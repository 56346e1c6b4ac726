apiVersion: v2
name: history-limit-spares-deployed
version: 0.1.0
