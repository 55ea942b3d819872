"""Making the edits of a returned DOCX to the Markdown that it came from."""
