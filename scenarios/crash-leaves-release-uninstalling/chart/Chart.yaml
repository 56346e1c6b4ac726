apiVersion: v2
name: crash-leaves-release-uninstalling
version: 0.1.0
