"""The hand-in files: one document model, rendered as a DOCX and as a PDF."""
