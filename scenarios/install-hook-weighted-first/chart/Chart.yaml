apiVersion: v2
name: install-hook-weighted-first
version: 0.1.0
