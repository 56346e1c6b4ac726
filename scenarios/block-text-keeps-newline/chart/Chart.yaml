apiVersion: v2
name: block-text-keeps-newline
version: 0.1.0
