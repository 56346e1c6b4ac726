apiVersion: v2
name: hook-becomes-plain
version: 0.1.0
