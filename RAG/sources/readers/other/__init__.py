"""Formats that fewer journals come in, each read through its own library."""
