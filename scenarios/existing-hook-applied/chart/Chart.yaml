apiVersion: v2
name: existing-hook-applied
version: 0.1.0
