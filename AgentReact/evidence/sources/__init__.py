"""What a report may cite."""
