"""What Obsidian and Logseq add to Markdown: properties, clocks and links between notes."""

import re

HOUSEKEEPING = (
    "tags?|alias(?:es)?|cssclass(?:es)?|modified|updated|u?u?id|collapsed|publish|permalink|heading|background-color"
)
FRONT_MATTER_KEY = re.compile(rf"(?i)(?:date[ _-])?(?:{HOUSEKEEPING})\s*:")
BLOCK_PROPERTY = re.compile(rf"(?i)\s*(?:- )?(?:{HOUSEKEEPING}|logseq\.[\w.-]+):: |\s*(?::LOGBOOK:|:END:|CLOCK: \[)")
LINK = re.compile(r"(?<!!)\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]")
NAVIGATION = re.compile(rf"\W*(?:<<|←|⬅|◀)\W*?{LINK.pattern}(?:\W*?{LINK.pattern})*\W*")


def _with_links_spelled(row: str) -> str:
    """Write each link as it is shown. One that is alone on its row stays a link, as in a table of contents."""
    if "[[" not in row or "`" in row or LINK.fullmatch(row.strip(" \t-*")):
        return row
    return "" if NAVIGATION.fullmatch(row) else LINK.sub(r"\1", row)


def without_furniture(rows: list[str]) -> list[str]:
    """Blank out what the application keeps for itself. The student's own properties stay."""
    closings = (index for index, row in enumerate(rows) if index and row.strip() == "---")
    front_matter_end = next(closings, 0) if rows[0].strip() == "---" else 0
    kept, is_furniture = [], False
    for index, row in enumerate(rows):
        if index < front_matter_end:  # An indented row belongs to the key above it.
            is_furniture = is_furniture if row.startswith((" ", "- ")) else bool(FRONT_MATTER_KEY.match(row))
        else:
            is_furniture = bool(BLOCK_PROPERTY.match(row))
        kept.append("" if is_furniture else _with_links_spelled(row))
    return kept
