"""Checking a draft against its sources."""
