# A real chart leaves this empty, so that the user must set it.
password: example
