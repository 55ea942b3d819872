"""The terminal front end. It shows and asks, and holds no rule."""

from AgentReact.cli.entry import main

__all__ = ["main"]
