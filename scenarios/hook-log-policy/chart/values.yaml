script: "true"
