"""Writing the report as a DOCX."""
