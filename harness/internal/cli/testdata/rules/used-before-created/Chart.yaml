apiVersion: v2
name: used-before-created
version: 0.1.0
