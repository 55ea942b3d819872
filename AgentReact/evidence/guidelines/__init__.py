"""The school's rules."""
