"""A spreadsheet's cell as it is shown. Dates are spelled one way, which leaves no doubt of day and month."""

import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal

from RAG.sources.readers.lines import Line

# In a number's format: a literal, a currency, what shows nothing, or one character.
PIECE = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|(?P<bare>General|.)'
)
DIGITS = "0#?"  # the characters that keep a place for a digit
ROUNDING = Context(400, ROUND_HALF_UP)  # digits enough for any float


def sheet_title(name: str) -> list[Line]:
    """Return a sheet's name as a heading, or nothing for a default name such as `Feuil1`."""
    return [] if re.fullmatch(r"(?i)(feuille?|sheet) ?\d*", name) else [Line(name, level=1)]


def _fill_places(pieces: list[tuple[str, bool]], figures: str) -> str:
    """Set the figures in the places kept for them, from the right, as in a phone number."""
    first = next(index for index, (_, is_place) in enumerate(pieces) if is_place)
    shown = []
    for index, (text, is_place) in reversed(list(enumerate(pieces))):
        if is_place:
            cut = 0 if index == first else -1  # The first place takes all the figures that remain.
            padding = "0" if text == "0" else ""
            text = figures[cut:] or padding
            figures = figures[:cut]
        shown.append(text)
    return "".join(reversed(shown))


def _format_number(value: float, code: str) -> str:
    """Spell a number in French as its format shows it. Scientific, fraction and scaling formats are not applied."""
    # A format's second section, after a `;` outside quotes, is for negative numbers.
    sections = re.split(r';(?=(?:[^"]*"[^"]*")*[^"]*$)', code)
    has_own_sign = value < 0 and len(sections) > 1 and bool(re.search(r"[-(]", re.sub(r"\[[^\]]*\]", "", sections[1])))
    matches = list(PIECE.finditer(sections[1] if has_own_sign else sections[0]))
    bare = "".join(piece["bare"] or "" for piece in matches)
    pieces = [(piece[piece.lastgroup] if piece.lastgroup else "", piece["bare"] is not None) for piece in matches]
    places = [
        index for index, (text, is_bare) in enumerate(pieces) if is_bare and (text in DIGITS or text == "General")
    ]
    if not places or re.search(r"[Ee][-+]|/|,$|,[^0#?]", bare):
        return f"{value:.15g}".replace(".", ",")
    sign = "-" if value < 0 and not has_own_sign else ""
    size = Decimal(f"{abs(value):.15g}") * (100 if "%" in bare else 1)
    before = "".join(text for text, _ in pieces[: places[0]])
    after = "".join(text for text, _ in pieces[places[-1] + 1 :])
    decimals = re.search(r"\.(0*)([#?]*)", bare)
    if "General" in bare:
        figures = f"{size.normalize():f}"
    elif decimals or "," in bare:
        least, most = (len(decimals[1]), len(decimals[0]) - 1) if decimals else (0, 0)
        grouping = "," if "," in bare else ""
        figures = f"{size.quantize(Decimal(10) ** -most, context=ROUNDING):{grouping}f}"
        # Drop the trailing zeros beyond the `least` decimals that the format requires.
        figures = re.sub(rf"(\.\d{{{least}}}\d*?)0*$", r"\1", figures).rstrip(".").replace(",", " ")
    else:
        run = [(text, is_bare and text in DIGITS) for text, is_bare in pieces[places[0] : places[-1] + 1]]
        figures = _fill_places(run, f"{size.quantize(Decimal(1), context=ROUNDING):f}")
    if decimals or "General" in bare:
        figures = figures.replace(".", ",")
    return f"{sign}{before}{figures}{after}".strip()


def as_shown(value: object, code: str) -> str:
    """Spell a cell's value as the spreadsheet shows it. `code` is the cell's number format."""
    if isinstance(value, datetime.datetime):
        return value.date().isoformat() if value.time() == datetime.time() else f"{value:%Y-%m-%d %H:%M}"
    if isinstance(value, datetime.time):
        value = datetime.timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        if "h" not in code.lower():
            return f"{minutes}:{seconds:02}"
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if "s" in code.lower() else "")
    if isinstance(value, bool):
        return "VRAI" if value else "FAUX"
    if isinstance(value, int | float):
        return _format_number(value, code)
    return "" if value is None else str(value)
