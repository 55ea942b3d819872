"""The writer that runs on the laptop: which model, fetching it, and the engine that serves it."""
