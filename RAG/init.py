"""`python RAG/init.py`: the same as `rapport index`. A launcher: nothing imports it."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from AgentReact.cli import main

    sys.exit(main(["index", *sys.argv[1:]]))
