"""Search: passages, encoders, keywords and vectors."""
