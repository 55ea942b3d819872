"""Serving a GGUF file on this machine."""
