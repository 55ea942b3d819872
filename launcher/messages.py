"""How the launcher speaks. Standard output is left to rapport, which may be asked for JSON."""

import sys


class Refusal(Exception):
    """An error whose message is shown to the student as it is: in French, with what to do."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
