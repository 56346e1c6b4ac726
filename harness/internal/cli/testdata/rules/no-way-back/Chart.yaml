apiVersion: v2
name: no-way-back
version: 0.1.0
