apiVersion: v2
name: new-revision-during-hook
version: 0.1.0
