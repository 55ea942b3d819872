"""What the graph's nodes do: preparation, the briefing, shortening and the life of a call."""
