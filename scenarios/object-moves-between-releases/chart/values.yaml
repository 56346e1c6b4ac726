hasShared: true
