"""`skills.md`: methods that the model reads when it needs them."""

from AgentReact.prompts.templates import sections
from AgentReact.report.titles import title_key
from AgentReact.settings import PACKAGE

SKILLS = PACKAGE / "skills.md"
FIGURE_SKILL = "Figures"
PLAN_SKILL = "Creation_plan"


def skill_names() -> list[str]:
    return list(sections(SKILLS))


def find_skill(name: str) -> tuple[str, str] | None:
    """Return a skill's exact name and its text, whatever the case, accents and separators of `name`."""
    wanted = title_key(name.replace("_", " "))
    for title, text in sections(SKILLS).items():
        if title_key(title.replace("_", " ")) == wanted:
            return title, text
    return None


def skill_text(name: str) -> str:
    """Return the text of one of the program's own skills, or nothing if it was taken out of `skills.md`."""
    return skill[1] if (skill := find_skill(name)) else ""
