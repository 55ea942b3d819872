"""The report's pictures, tables and diagrams."""
