apiVersion: v2
name: rollback-meets-kept-object
version: 0.1.0
