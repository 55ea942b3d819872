"""Jinja, set up so that every value is escaped."""

import re
from hashlib import sha256
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from AgentReact.session.setting_words import settings_in_words
from AgentReact.web.desk import Desk
from AgentReact.web.prose import difference, prose, shown_on_a_slide
from AgentReact.web.wording import for_the_page, on_a_line, quoted
from RAG.language.text import clip, number_ranges

ENVIRONMENT = Environment(
    loader=PackageLoader("AgentReact.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
ENVIRONMENT.filters |= {
    "prose": prose,
    "difference": difference,
    "worded": for_the_page,
    "quoted": quoted,
    "clip": clip,
    "digest": lambda text: sha256(text.encode()).hexdigest()[:12],
}
ENVIRONMENT.filters |= {"ranges": number_ranges, "kind": lambda value: type(value).__name__}
ENVIRONMENT.filters |= {"shown_on_a_slide": shown_on_a_slide, "settings": settings_in_words, "on_a_line": on_a_line}
ENVIRONMENT.filters["unmarked"] = lambda text: re.sub(r"(?m)^#+ ", "", text)


def render(template: str, desk: Desk, **values: Any) -> str:
    return ENVIRONMENT.get_template(f"{template}.html").render(desk=desk, **values)
