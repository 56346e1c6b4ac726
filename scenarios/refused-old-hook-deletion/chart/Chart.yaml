apiVersion: v2
name: refused-old-hook-deletion
version: 0.1.0
