"""Asking the student what their notes do not say."""
