"""Talking to a language model: requests, failures, replies and their cost."""
