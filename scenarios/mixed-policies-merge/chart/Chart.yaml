apiVersion: v2
name: mixed-policies-merge
version: 0.1.0
