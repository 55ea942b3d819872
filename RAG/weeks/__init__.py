"""From lines to weeks: find `candidates`, choose among them by `scores`, cut `entries`, number them by `calendar`."""
