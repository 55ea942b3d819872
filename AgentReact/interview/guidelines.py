"""The school's guidelines, read by a capable model. A rule is kept only with words that the file really has."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from AgentReact.evidence.guidelines.rule import TABLE_OF, SchoolRule, length_rule
from AgentReact.models.client import ChatClient
from RAG.language.text import words
from RAG.workspace.stage import TABLES


class Stated(BaseModel):
    regle: str
    valeur: Any
    phrase: str


def _rule(stated: Stated, text: str) -> Iterator[SchoolRule]:
    quoted = [stated.phrase, *(stated.valeur if stated.regle == "plan_impose" else [])]
    if not all(words(one) and "".join(words(one)) in "".join(words(text)) for one in quoted):
        return
    if stated.regle == "pages":
        yield length_rule(*TypeAdapter(tuple[int, int]).validate_python(stated.valeur), stated.phrase)
    else:
        TABLES[TABLE_OF[stated.regle]].model_validate({stated.regle: stated.valeur})
        yield SchoolRule(stated.regle, stated.valeur, stated.phrase)


def read_by(model: ChatClient, text: str) -> list[SchoolRule] | None:
    """Have the model read the guidelines. Return None if its reply cannot be used."""
    if (reply := model.ask_for(list[Stated], "rules", text)) is None:
        return None
    rules: list[SchoolRule] = []
    for stated in reply:
        with suppress(KeyError, TypeError, ValidationError):
            rules += [rule for rule in _rule(stated, text) if rule.value]
    return rules
