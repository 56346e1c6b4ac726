apiVersion: v2
name: step-fails
version: 0.1.0
