"""Hiding what must not leave the laptop."""
