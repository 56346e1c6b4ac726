apiVersion: v2
name: sub
version: 0.1.0
