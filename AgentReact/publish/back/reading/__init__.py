"""Reading a DOCX or a PDF that comes back."""
