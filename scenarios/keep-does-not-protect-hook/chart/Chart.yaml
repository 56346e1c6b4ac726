apiVersion: v2
name: keep-does-not-protect-hook
version: 0.1.0
