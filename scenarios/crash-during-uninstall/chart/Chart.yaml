apiVersion: v2
name: crash-during-uninstall
version: 0.1.0
