"""The models' instructions."""
