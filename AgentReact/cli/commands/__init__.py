"""One module for each command. Each has `run(invocation)`, which returns the exit status."""
