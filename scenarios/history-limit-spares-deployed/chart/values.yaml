mode: a
hasOld: true
script: "true"
