mode: a
