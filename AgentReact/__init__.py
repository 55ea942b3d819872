"""The agent that writes the report."""
