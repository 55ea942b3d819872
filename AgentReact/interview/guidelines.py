"""The school's guidelines, read by a capable model. A rule is kept only with words that the file really has."""

from contextlib import suppress
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from AgentReact.evidence.guidelines.rule import TABLE_OF, SchoolRule, length_rule
from AgentReact.models.client import ChatClient
from RAG.language.text import words
from RAG.workspace.stage import TABLES


class Stated(BaseModel):
    """A rule as the model reports it, with the sentence that states it."""

    regle: str
    valeur: Any
    phrase: str


def _verified_rule(stated: Stated, text: str) -> SchoolRule | None:
    """Return the rule, or None if the text lacks the words that it quotes. Raise if its name or value is invalid."""
    quotes = [stated.phrase, *(stated.valeur if stated.regle == "plan_impose" else [])]
    if not all(words(quote) and "".join(words(quote)) in "".join(words(text)) for quote in quotes):
        return None
    if stated.regle == "pages":
        return length_rule(*TypeAdapter(tuple[int, int]).validate_python(stated.valeur), stated.phrase)
    TABLES[TABLE_OF[stated.regle]].model_validate({stated.regle: stated.valeur})
    return SchoolRule(stated.regle, stated.valeur, stated.phrase)


def read_by(model: ChatClient, text: str) -> list[SchoolRule] | None:
    """Have the model read the guidelines. Return None if its reply cannot be used."""
    if (reply := model.ask_for(list[Stated], "rules", text)) is None:
        return None
    rules: list[SchoolRule] = []
    for stated in reply:
        with suppress(KeyError, TypeError, ValidationError):
            rule = _verified_rule(stated, text)
            if rule and rule.value:
                rules.append(rule)
    return rules
