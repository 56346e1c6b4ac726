apiVersion: v2
name: adopt-given-password
version: 0.1.0
