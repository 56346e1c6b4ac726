apiVersion: v2
name: force-replace
version: 0.1.0
