"""Install what is needed, then run `rapport ARGS`, or the checks with `test`. Standard library only."""

import sys

if sys.version_info < (3, 8):  # noqa: UP036 (any Python must be able to say this)
    sys.exit("Ce Python est trop ancien. Installez Python 3.13 : https://www.python.org/downloads/")

from launcher.command import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
