apiVersion: v2
name: refused-hook-cleanup
version: 0.1.0
