"""The student's own chat as a model: they carry each request to it, and its reply back."""
