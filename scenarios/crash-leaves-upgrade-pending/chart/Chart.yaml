apiVersion: v2
name: crash-leaves-upgrade-pending
version: 0.1.0
