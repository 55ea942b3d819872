"""Comparing and merging versions of the report."""
