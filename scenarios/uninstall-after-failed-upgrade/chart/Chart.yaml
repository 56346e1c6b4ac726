apiVersion: v2
name: uninstall-after-failed-upgrade
version: 0.1.0
