"""Hiding personal data, secrets and confidential terms before text goes anywhere."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from RAG.language.text import fold
from RAG.workspace.stage import Stage

KEY_MARK, PASSWORD_MARK = "[clé masquée]", "[mot de passe masqué]"
# Every pattern is anchored at a token's start and bounded, so that masking takes linear time.
EMAIL = r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.[A-Za-z]{2,24}\b"
SPACING = r"[\s_\u2010-\u2015-]"
GAP = r"[ .\-\u00a0\u202f]?"
PHONE = (
    rf"(?<![\w+])(?<!\d[.-])(?<!\b0,)(?:(?:\+|00)33{GAP}(?:\(0\){GAP})?[1-9](?:{GAP}\d){{8}}"
    rf"|0[1-9](?P<gap>{GAP})\d\d(?:(?P=gap)\d\d){{3}}|0[1-9]\d\d \d{{3}} \d{{3}}"
    rf"|\+[1-9]\d{{0,2}}{GAP}\(?\d{{1,4}}\)?(?:{GAP}\d){{6,10}})(?!\w|[.,/](?!0[1-9])\d|\s?[€$%])"
)
IBAN = r"(?i)\b[A-Z]{2}\d\d(?:[ \u00a0-]?(?:[A-Z]{0,3}\d[A-Z\d]{0,3}|(?-i:[A-Z]{4}))){3,8}\b"
KEY = (
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=:,]{0,8000}+(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?"
    r"|(?<![\w-])(?:(?:sk|pk|rk|tvly|gsk|hf|glpat|gh[pousr]|github_pat|xox[abpr])[-_](?=[\w-]{0,40}[\dA-Z])[\w-]{12,}"
    r"|AKIA[A-Z\d]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)"
)
URL_PASSWORD = r"://[^\s:/@]{0,64}:(?P<secret>[^\s/]{1,128})@"
SECRET_LABEL = (
    r"(?i)(?<![a-z])(?:mots? de passe(?! oubli)|mdp|pass(?:word|wd|phrase|(?= ?[:=]))|pwd"
    r"|(?:identifiants?|login) ?: ?\S{1,40}(?= ?/)|(?-i:(?<=_)KEY(?==))|digicode|code (?:pin|secret|wi-?fi"
    r"|d['’]acc[eè]s"
    r"|(?:de la |de l['’]|du |d['’])?(?:porte|portail|alarme|entrée|coffre))|api[_ -]?key"
    r"|secret(?:[_ ](?:access_)?key)?"
    r"|cl[ée]f? (?:d['’])?(?:api|secrète|wi-?fi|wpa2?)|token|jeton|bearer)(?![a-z])"
)
# After the label: a few words, then the value.
SECRET_VALUE = re.compile(
    r"(?P<link> ?/ ?|(?:[^\n:=.]|\.(?=\w)|(?<=\b[A-Z])\.){0,50}?"
    r"(?:[:=]|\b(?:est|était|c['’]est|is)\b(?: ?:)?)\**\s{0,3}"
    r"|[ \t]{1,3})"
    r"(?:[\"'«“`] ?(?P<quoted>[^\n\"'»”`]{3,80}?) ?[\"'»”`]|(?P<bare>[^\s\[]\S{2,199}))"
)
# `code porte du local 4719B`: no sign between the label's words and the value.
UNANNOUNCED = re.compile(
    r"(?: (?!(?:avec|en|par|via|sur|pour|et)\b)[^\W\d]{1,20}){1,4} ((?=[^\s\d]{0,30}\d)[^\s\[]{3,60}[^\s.,;)])"
)
REST_OF_CLAUSE = re.compile(r"[^\s,;(\[]{1,60}(?: [^\s,;(\[]{1,30}){0,4}(?<!\.)")
PASSWORD_COLUMN = re.compile(r"(?i)mots? de passe|mdp|passwords?")
ORDINARY_VALUE = re.compile(
    r"20[12]\d|\d{1,2}[/.-]\d{1,2}([/.-]\d{2,4})?|\d{4}-\d\d-\d\d|v?\d+(\.\d+)+|\d{1,3}\W?[a-zA-Z]{0,4}"
)


def _iban_length(candidate: str) -> int:
    """How much of `candidate` is an IBAN: by its checksum or, as notes hold typos, by a French one's length."""
    ends = [match.end() for match in re.finditer(r"[A-Za-z\d]", candidate)]
    compact = "".join(candidate[end - 1] for end in ends)
    for size in range(len(compact), 14, -1):
        digits = "".join(str(int(character, 36)) for character in compact[4:size] + compact[:4])
        whole_group = not candidate[ends[size - 1] : ends[size - 1] + 1].isalnum()
        if whole_group and (int(digits) % 97 == 1 or (size == 27 and compact[:2].upper() == "FR")):
            return ends[size - 1]
    return 0


def _secret_after(label: re.Match[str]) -> tuple[int, int] | None:
    bare = UNANNOUNCED.match(label.string, label.end()) if re.match(r"(?i)mot |mdp|code|digi", label[0]) else None
    return _announced_secret(label) or (bare.span(1) if bare and not ORDINARY_VALUE.fullmatch(bare[1]) else None)


def _announced_secret(label: re.Match[str]) -> tuple[int, int] | None:
    found = SECRET_VALUE.match(label.string, label.end())
    if not found:
        return None
    if found["quoted"] and found["link"].strip():
        return found.span("quoted")
    group = "quoted" if found["quoted"] else "bare"
    value = found[group].rstrip(".,;)")
    rest = REST_OF_CLAUSE.match(label.string, found.start(group))
    is_password = bool(re.match(r"(?i)mot |mdp|pass|pwd", label[0]))
    assigned = found["link"].rstrip("* \t").endswith(("=", ":")) and len(found["link"].split()) <= 3
    unusual = len(value) >= 4 and re.search(r"[\d!@#$%&*?_+]", value) and not ORDINARY_VALUE.fullmatch(value)
    is_common_word = re.match(r"(?i)token|jeton|secret", label[0])
    if is_common_word and (len(value) < 8 or (not found["link"].strip() and len(value) < 20)):
        return None
    if unusual:
        return found.start(group), found.start(group) + len(value)
    # `Mot de passe : correct horse battery`, but not `Politique de mot de passe : douze caractères`.
    is_the_subject = label.string[max(0, label.start() - 3) : label.start()].lower() not in ("de ", "du ")
    return rest.span() if rest and is_password and assigned and is_the_subject else None


def _term_pattern(term: str) -> str:
    """Matches `term` whatever its case, accents and spacing."""
    letters = [chr(code) for code in range(0x61, 0x180)]

    def alike(character: str) -> str:
        if character in "'’":
            return "['’]"
        same = {character} | {letter for letter in letters if fold(letter) == fold(character)}
        return f"[{re.escape(''.join(sorted(same)))}]"

    def spelt(part: str) -> str:
        return "(?:œ|oe)".join("".join(map(alike, piece)) for piece in re.split("(?i)œ|oe", part))

    parts = [spelt(part) for part in re.split(f"{SPACING}+", term.strip()) if part]
    return r"(?i)(?<![^\W_])" + f"{SPACING}{{0,3}}".join(parts) + r"s?(?![^\W_])"


class Masker:
    """Replaces what must not leave by a visible mark, and remembers what it replaced."""

    def __init__(self, stage: Stage | None = None, own_keys: Iterable[str] = ()) -> None:
        stage = stage or Stage()
        self._allowed = {fold(term) for term in stage.confidentialite.autorises}
        # Shorter ones are the placeholders that local servers accept, such as "ollama".
        self._own_keys = [key for key in own_keys if len(key) >= 8]
        terms = enumerate(stage.confidentialite.termes, 1)
        rules = [(KEY_MARK, KEY), (PASSWORD_MARK, URL_PASSWORD), ("[e-mail masqué]", EMAIL)]
        rules += [("[IBAN masqué]", IBAN), ("[téléphone masqué]", PHONE), (PASSWORD_MARK, SECRET_LABEL)]
        rules += [
            (f"[confidentiel {number}]", _term_pattern(term))
            for number, term in sorted(terms, key=lambda item: -len(item[1]))
            if re.search(r"[^\W_]", term)
        ]
        self._rules = [(mark, re.compile(pattern), self._locator(pattern)) for mark, pattern in rules]
        self._marks = re.compile("(" + "|".join(re.escape(mark) for mark, _ in rules) + ")")
        self.masked: dict[str, str] = {}
        self._remembered = lru_cache(maxsize=512)(self._mask)  # The same history is masked at every step.

    @staticmethod
    def _locator(pattern: str) -> Callable[[re.Match[str]], tuple[int, int] | None]:
        if pattern is SECRET_LABEL:
            return _secret_after
        if pattern is IBAN:
            return lambda match: (match.start(), match.start() + size) if (size := _iban_length(match[0])) else None
        return lambda match: match.span("secret" if pattern is URL_PASSWORD else 0)

    def __call__(self, text: str) -> str:
        return self._remembered(text)

    def _mask(self, text: str) -> str:
        text = unicodedata.normalize("NFC", text.encode(errors="replace").decode())
        for key in self._own_keys:
            text = text.replace(key, KEY_MARK)
        for rule in self._rules:
            # Marks are left alone, so that masking twice changes nothing.
            pieces = self._marks.split(text)
            pieces[::2] = [self._apply(piece, *rule) for piece in pieces[::2]]
            text = "".join(pieces)
        return text

    def _apply(
        self, text: str, mark: str, pattern: re.Pattern[str], locate: Callable[[re.Match[str]], tuple[int, int] | None]
    ) -> str:
        kept, position = [], 0
        for match in pattern.finditer(text):
            span = locate(match)
            if span and span[0] >= position and fold(value := text[span[0] : span[1]]) not in self._allowed:
                self.masked[value] = mark
                kept += [text[position : span[0]], mark]
                position = span[1]
        return "".join(kept) + text[position:]

    def password(self, value: str) -> str:
        """Mask a value that its place, and not its form, shows to be a password."""
        if not value or fold(value) in self._allowed:
            return value
        return self.masked.setdefault(value, PASSWORD_MARK)

    def everywhere(self, value: Any) -> Any:
        """Mask each string of a JSON value."""
        if isinstance(value, dict):
            return {key: self.everywhere(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.everywhere(item) for item in value]
        return self(value) if isinstance(value, str) else value
