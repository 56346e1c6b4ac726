formatVersion: 1
accept:
  - {rule: state-recreated, object: Secret/cache-*, reason: It is only a cache.}
