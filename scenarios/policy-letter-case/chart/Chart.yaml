apiVersion: v2
name: policy-letter-case
version: 0.1.0
