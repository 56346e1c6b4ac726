apiVersion: v2
name: refused-post-install-hook
version: 0.1.0
