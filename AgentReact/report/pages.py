"""What the PDF of the report comes to. It is the only count of pages that anyone is given."""

from collections.abc import Callable
from dataclasses import dataclass, field

from RAG.workspace.stage import ExportChoices

MOST_PAGES = 500
TOLERANCE = 1  # page, from the length that was asked


@dataclass(frozen=True, eq=False)
class Pages:
    body: int  # from the introduction to the conclusion
    whole: int
    asked: int  # 0 if no length was asked
    by_part: dict[str, float]  # by masked title
    faults: list[str]  # what is wrong on the pages, in French
    works: list[str]  # the citation key of each entry of the bibliography
    unfinished_works: dict[int, str] = field(default_factory=dict)  # what is known of each, by its number

    @property
    def excess(self) -> int:
        """How many pages there are too many, or too few if negative. 0 if the length will do."""
        excess = self.body - self.asked
        return excess if self.asked and abs(excess) > TOLERANCE else 0

    @property
    def blank_share(self) -> float:
        """The share of the body's pages that no part fills."""
        return 1 - sum(self.by_part.values()) / self.body if self.body else 0

    def of(self, title: str) -> str:
        """Spell a part's length, such as `2,5 p.`, or nothing for a part outside the body."""
        if title not in self.by_part:
            return ""
        return f"{self.by_part[title]:.1f}".replace(".", ",").removesuffix(",0") + " p."

    def __str__(self) -> str:
        aim = f" sur {self.asked} demandées" if self.asked else ""
        pages = f"{self.body} page{'s' if self.body > 1 else ''}"
        return f"{pages}{aim}, de l'introduction à la conclusion ({self.whole} en tout)"


PageCounter = Callable[[ExportChoices], Pages]  # lays the report out under these choices
