apiVersion: v2
name: release-flags-frozen
version: 0.1.0
