"""French and English: words, names, numbers, dates and negation. Nothing here knows of files."""
