"""One rule to a module. Each reads a `Comparison`, and yields what it holds against the sentence."""
