apiVersion: v2
name: hook-runs-beside-refused-hook
version: 0.1.0
