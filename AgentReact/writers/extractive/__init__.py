"""The plain draft: a report made of the student's own sentences, with no language model."""
