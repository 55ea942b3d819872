"""Guided mode: code chooses the steps, and a capable model gives the words."""
