apiVersion: v2
name: post-renderer-list-anchor
version: 0.1.0
