apiVersion: v2
name: post-renderer-keeps-dashes
version: 0.1.0
