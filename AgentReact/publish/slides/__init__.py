"""The slides, as a PPTX and a PDF."""
