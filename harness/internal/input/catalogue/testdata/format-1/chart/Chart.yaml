apiVersion: v2
name: spaces-after-commas
version: 0.1.0
