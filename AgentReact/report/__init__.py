"""The report: its text, plan, sources, checks and hand-in files. Nothing here imports LangGraph."""
