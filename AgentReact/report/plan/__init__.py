"""The plan: its sections, their lengths, and moving written parts into a new one."""
