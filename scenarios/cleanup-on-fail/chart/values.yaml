mode: a
extra: old
script: "true"
