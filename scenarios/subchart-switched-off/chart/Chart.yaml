apiVersion: v2
name: subchart-switched-off
version: 0.1.0
dependencies:
  - name: store
    version: 0.1.0
    condition: store.enabled
