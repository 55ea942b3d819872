"""`python AgentReact/start.py`: the same as `rapport`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # Python puts this file's folder first on the path; the packages are one level up.
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from AgentReact.cli import main

    sys.exit(main())
