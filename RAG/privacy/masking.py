"""Hiding personal data, secrets and confidential terms before text goes anywhere."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from RAG.language.text import fold
from RAG.privacy import personal, secrets
from RAG.privacy.gluing import stands_for_name
from RAG.privacy.people import Pseudonyms
from RAG.privacy.terms import listed_terms, term_pattern
from RAG.privacy.withheld import Withheld
from RAG.workspace.stage import Stage

KEY_MARK = "[clé masquée]"
PASSWORD_MARK = "[mot de passe masqué]"
PRIVATE_MARK = "[note privée, retirée]"
SHORTEST_KEY = 8  # Shorter keys are the placeholders that local servers accept, such as "ollama".


def _secret_span(match: re.Match[str]) -> personal.Span:
    """Return the span of the `secret` group if the pattern has one, or else of the whole match."""
    return match.span("secret" if "secret" in match.re.groupindex else 0)


def _term_span(match: re.Match[str]) -> personal.Span:
    """Return the span of a confidential term, or None if a longer word only spells it by chance."""
    return match.span() if stands_for_name(match.string, *match.span()) else None


@dataclass(frozen=True)
class MaskRule:
    """What to mask, and the mark that replaces it. `locate` gives the span to mask in a match, or None."""

    mark: str
    pattern: str
    locate: Callable[[re.Match[str]], personal.Span] = _secret_span
    term: str = ""


KEY_RULE = MaskRule(KEY_MARK, secrets.KEY)
RULES = [
    KEY_RULE,
    MaskRule(PASSWORD_MARK, secrets.AFTER_A_LOGIN),
    MaskRule(KEY_MARK, secrets.IN_A_QUERY),
    MaskRule(PASSWORD_MARK, secrets.IN_AN_ADDRESS),
    MaskRule(PASSWORD_MARK, secrets.IN_A_COMMAND),
    MaskRule("[e-mail masqué]", personal.EMAIL),
    MaskRule("[IBAN masqué]", personal.IBAN, personal.iban_in),
    MaskRule("[carte masquée]", personal.CARD, personal.card_in),
    MaskRule("[n° de sécurité sociale masqué]", personal.SOCIAL_SECURITY, personal.social_security_in),
    MaskRule("[téléphone masqué]", personal.PHONE, personal.phone_in),
    MaskRule("[adresse masquée]", personal.HOME),
    MaskRule(PASSWORD_MARK, secrets.SECRET_LABEL, secrets.secret_after),
]


def in_strings(change: Callable[[str], str], value: Any) -> Any:
    """Change each string of a JSON value."""
    if isinstance(value, dict):
        return {key: in_strings(change, item) for key, item in value.items()}
    if isinstance(value, list):
        return [in_strings(change, item) for item in value]
    return change(value) if isinstance(value, str) else value


class Masker:
    """Replaces what must not leave the laptop by a visible mark, and remembers what it replaced."""

    def __init__(self, stage: Stage | None = None, own_keys: Iterable[str] = ()) -> None:
        stage = stage or Stage()
        choices = stage.confidentialite
        self.people = Pseudonyms(stage.hidden_people)  # Names are hidden from a model only, and restored in replies.
        self._allowed = {fold(" ".join(term.split())) for term in choices.autorises}
        self._own_keys = [key for key in own_keys if len(key) >= SHORTEST_KEY]
        terms = [(number, term) for number, item in enumerate(choices.termes, 1) for term in listed_terms(item)]
        self._term_rules = [
            MaskRule(f"[confidentiel {number}]", term_pattern(term), _term_span, term)
            for number, term in sorted(terms, key=lambda item: -len(item[1]))
        ]
        marks = [PRIVATE_MARK, *(rule.mark for rule in RULES + self._term_rules)]
        self._marks = re.compile(f"({'|'.join(map(re.escape, marks))})")
        self.withheld = Withheld()
        self.masked: dict[str, str] = {}  # each value that was hidden, and its mark
        self._cached_mask = lru_cache(maxsize=512)(self._mask)  # The same history is masked at every step.

    def __call__(self, text: str) -> str:
        return self._cached_mask(text)

    @property
    def idle_terms(self) -> list[str]:
        """The confidential terms that no text has held so far, even inside another term or an address."""
        return [rule.term for rule in self._term_rules if not re.search(rule.pattern, "\n".join(self.masked))]

    @property
    def asides(self) -> list[str]:
        """The private remarks that were taken out so far."""
        return [value for value, mark in self.masked.items() if mark == PRIVATE_MARK]

    def withhold(self, private_sentences: Iterable[str]) -> None:
        """From now on, mask these sentences wherever they stand. A copy may have had its terms masked already."""
        spellings = []
        for sentence in private_sentences:
            spellings += [sentence, self._apply_rules(sentence, RULES + self._term_rules)]
        self.withheld = Withheld(dict.fromkeys(spellings))
        self._cached_mask.cache_clear()

    def confidential(self, text: str) -> str:
        """Mask only what may never be handed in. A phone number or an address that the student typed is theirs."""
        return self._apply_rules(self._without_withheld(text), [KEY_RULE, *self._term_rules])

    def _mask(self, text: str) -> str:
        text = unicodedata.normalize("NFC", text.encode(errors="replace").decode())
        return self._apply_rules(self._without_withheld(text), RULES + self._term_rules)

    def _without_withheld(self, text: str) -> str:
        for start, end in reversed(list(self.withheld.spans_in(text))):
            text = text[:start] + PRIVATE_MARK + "\n" * text.count("\n", start, end) + text[end:]
        return text

    def _apply_rules(self, text: str, rules: list[MaskRule]) -> str:
        for key in self._own_keys:
            text = text.replace(key, KEY_MARK)
        for rule in rules:
            # Marks are left alone, so that masking twice changes nothing.
            pieces = self._marks.split(text)
            pieces[::2] = [self._apply_rule(piece, rule) for piece in pieces[::2]]
            text = "".join(pieces)
        return text

    def _apply_rule(self, text: str, rule: MaskRule) -> str:
        """Replace what one rule finds by its mark. Line breaks are kept, since the notes' layout depends on them."""
        kept = []
        position = 0
        for match in re.finditer(rule.pattern, text):
            span = rule.locate(match)
            if not span:
                continue
            start, end = span
            value = text[start:end]
            if start >= position and fold(value) not in self._allowed:
                self.masked[value] = rule.mark
                kept += [text[position:start], rule.mark, "\n" * value.count("\n")]
                position = end
        return "".join(kept) + text[position:]

    def hides(self, value: str, mark: str) -> bool:
        """Record a value that the caller knows to be private and return True, unless it is empty or allowed."""
        if not value or fold(" ".join(value.split())) in self._allowed:
            return False
        self.masked[value] = mark
        return True

    def password(self, value: str) -> str:
        """Mask a value that is known to be a password, unless the student allows it."""
        return PASSWORD_MARK if self.hides(value, PASSWORD_MARK) else value

    def everywhere(self, value: Any) -> Any:
        """Mask each string of a JSON value."""
        return in_strings(self, value)
