"""Writing PDFs with Typst."""
