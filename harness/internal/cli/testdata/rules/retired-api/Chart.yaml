apiVersion: v2
name: retired-api
version: 0.1.0
