"""The report: its Markdown, citations, parts, plan and history."""
