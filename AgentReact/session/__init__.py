"""One workspace at work, with no terminal."""
