"""The layout's settings, as a student would say them."""

import re


def settings_in_words(text: str) -> str:
    """Spell lines such as `sauts_de_page = false` as a list."""

    def spelled(setting: re.Match[str]) -> str:
        value = {"true": "oui", "false": "non"}.get(setting[2], setting[2].strip('"'))
        return f"- {setting[1].replace('_', ' ').capitalize()} : {value}"

    return re.sub(r"(?m)^(\w+) = (.*)$", spelled, text)
