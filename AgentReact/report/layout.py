"""The page as the school wants it. Measures are in points."""

from dataclasses import dataclass, replace

from RAG.workspace.stage import ExportChoices

PAGE_WIDTH, PAGE_HEIGHT, CENTIMETRE = 595.3, 841.9, 28.35
SERIF = "Times New Roman"
# In ems: a line's height at single spacing, and a character's usual width.
METRICS = {"times": (1.15, 0.405), "calibri": (1.22, 0.41), "cambria": (1.17, 0.44), "garamond": (1.13, 0.38)}
METRICS |= {"verdana": (1.22, 0.51), "aptos": (1.22, 0.44), "tahoma": (1.21, 0.45)}
ARIAL = (1.15, 0.445)  # also for any font that is not listed
CHARACTERS_PER_WORD = 6.1
FILLED = 0.7  # of a page of prose: the rest is headings, and the ends of paragraphs


@dataclass(frozen=True)
class Layout:
    """The font, spacing and margins of a page."""

    font: str = ""  # With none, the text is in `SERIF` and the headings are not.
    size: float = 12
    spacing: float = 1.23
    margins: tuple[float, ...] = (2.5 * CENTIMETRE,) * 4  # top, right, bottom, left
    picture_scale: float = 1  # of the size that suits each picture, for as long as it can be read
    page: tuple[float, float] = (PAGE_WIDTH, PAGE_HEIGHT)

    def under(self, choices: ExportChoices) -> "Layout":
        """Return a copy with the export choices of `stage.toml` applied."""
        sides = choices.marges if isinstance(choices.marges, tuple) else (choices.marges,) * 4
        return replace(
            self,
            font=choices.police or self.font,
            size=choices.taille or self.size,
            spacing=choices.interligne or self.spacing,
            picture_scale=choices.taille_images / 100 or 1,
            margins=tuple(side * CENTIMETRE or default for side, default in zip(sides, self.margins, strict=True)),
        )

    @property
    def turned(self) -> "Layout":
        """The same page, lying on its side."""
        return replace(self, page=(self.page[1], self.page[0]))

    @property
    def width(self) -> float:
        return self.page[0] - self.margins[1] - self.margins[3]

    @property
    def height(self) -> float:
        return self.page[1] - self.margins[0] - self.margins[2]

    @property
    def _metrics(self) -> tuple[float, float]:
        return METRICS.get((self.font or SERIF).lower().split()[0], ARIAL)

    @property
    def pitch(self) -> float:
        """The distance from one baseline to the next."""
        single_line, _ = self._metrics
        return self.size * single_line * self.spacing

    @property
    def words_per_page(self) -> float:
        per_line = self.width / (self.size * self._metrics[1] * CHARACTERS_PER_WORD)
        return FILLED * per_line * self.height / self.pitch
