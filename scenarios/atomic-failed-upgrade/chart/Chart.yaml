apiVersion: v2
name: atomic-failed-upgrade
version: 0.1.0
