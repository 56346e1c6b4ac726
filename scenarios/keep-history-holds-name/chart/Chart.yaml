apiVersion: v2
name: keep-history-holds-name
version: 0.1.0
