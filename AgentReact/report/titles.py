"""Comparing titles, whatever their numbers, case and accents."""

import re
from functools import lru_cache

from RAG.language.text import fold

NUMBERING = re.compile(r"(?:\d{1,2}(?:\.\d{1,2}){1,4}\.?|(?:\d{1,2}|[IVX]{1,4}|[A-H])(?:[.)/]| [-–]))\s+")


def bare_title(title: str) -> str:
    """Put it on one line, without the marks and the number that its writer put before it."""
    line = " ".join(title.split()).lstrip("# ").strip("*").strip()
    return line[number.end() :] if (number := NUMBERING.match(line)) else line


@lru_cache(maxsize=4096)
def title_key(title: str) -> str:
    return " ".join(re.findall(r"[\w+#]+", fold(bare_title(title)))) or title.strip()
