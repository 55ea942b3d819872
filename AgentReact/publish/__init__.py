"""The hand-in files: the report as a DOCX and a PDF, the slides, and the way back from Word."""
