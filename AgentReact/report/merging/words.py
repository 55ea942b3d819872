"""How one run of words and spaces became another."""

from difflib import SequenceMatcher

Change = tuple[str, int, int, int, int]  # as difflib gives them


def word_changes(old: list[str], new: list[str]) -> list[Change]:
    """Two changes that only a space parts are one."""
    found: list[Change] = []
    for change in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if change[0] != "equal" and len(found) > 1 and "".join(old[found[-1][1] : found[-1][2]]).isspace():
            found[-2:] = [("replace", found[-2][1], change[2], found[-2][3], change[4])]
        else:
            found.append(change)
    return found
