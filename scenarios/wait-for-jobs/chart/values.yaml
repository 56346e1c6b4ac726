run: a
script: sleep 2
