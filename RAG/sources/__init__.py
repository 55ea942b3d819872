"""The student's files: which ones are notes, and how each format becomes lines."""
