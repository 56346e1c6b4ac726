formatVersion: 1
assume:
  - {object: Deployment/web, readyAfter: Job/migrate}
  - {object: Job/seed, ends: never}
  - {object: Widget/main, finalizedBy: Deployment/operator}
