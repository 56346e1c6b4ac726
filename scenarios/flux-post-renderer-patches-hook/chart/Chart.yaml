apiVersion: v2
name: flux-post-renderer-patches-hook
version: 0.1.0
