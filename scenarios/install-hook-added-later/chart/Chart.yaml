apiVersion: v2
name: install-hook-added-later
version: 0.1.0
