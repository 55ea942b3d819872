"""What the sources say, and what they say of each section of the report."""
