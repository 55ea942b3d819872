"""The checks that code can make exactly."""
