"""How one run of words and spaces became another."""

from difflib import SequenceMatcher

Change = tuple[str, int, int, int, int]  # a difflib opcode: its tag, a span of the old words, a span of the new


def word_changes(old: list[str], new: list[str]) -> list[Change]:
    """Compare two lists of words. Two changes with only a space between them count as one."""
    changes: list[Change] = []
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag != "equal" and len(changes) > 1:
            previous, between = changes[-2:]
            if "".join(old[between[1] : between[2]]).isspace():
                changes[-2:] = [("replace", previous[1], end, previous[3], new_end)]
                continue
        changes.append((tag, start, end, new_start, new_end))
    return changes
