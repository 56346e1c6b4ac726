apiVersion: v2
name: edit-during-upgrade
version: 0.1.0
