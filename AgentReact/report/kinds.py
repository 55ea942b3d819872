"""What a part of a report is, from its title."""

import re
from enum import StrEnum
from functools import lru_cache

from RAG.language.text import fold


class Kind(StrEnum):
    THANKS = "remerciements"
    INTRODUCTION = "introduction"
    COMPANY = "entreprise"
    MISSION = "mission"
    DIFFICULTIES = "difficultes"
    SKILLS = "competences"
    RESPONSIBILITY = "rse"
    ASSESSMENT = "bilan"
    CONCLUSION = "conclusion"
    SUMMARY = "resume"
    ABSTRACT = "abstract"
    GLOSSARY = "glossaire"
    BIBLIOGRAPHY = "bibliographie"
    ANNEX = "annexes"
    STATEMENT = "declaration"


TITLES = {
    Kind.THANKS: r"remerciements?$|acknowledge?ments?$",
    Kind.INTRODUCTION: r"introduction(?: generale)?$|avant-propos$",
    Kind.CONCLUSION: r"conclusions?(?: generale| et \w+| and \w+)?$",
    Kind.SUMMARY: r"resume(?: et mots.cles)?$|summary$",
    Kind.ABSTRACT: r"abstract(?: and keywords)?$",
    Kind.GLOSSARY: r"(?:glossaire|glossary|lexique|(?:liste des )?(?:sigles|abreviations|acronymes))\b",
    Kind.BIBLIOGRAPHY: r"(?:bibliographie|webographie|sitographie|bibliography|references|sources)$",
    Kind.ANNEX: r"(?:annexes?|appendix|appendices)\b",
    Kind.STATEMENT: r"note sur la redaction|how this report was made",
    Kind.RESPONSIBILITY: r".*\b(?:rse|csr|dd ?& ?rs|developpement durable|politique (?:sociale|environnementale)"
    r"|responsabilite (?:societale|sociale)|social and env)",
    Kind.SKILLS: r"(?:les |mes |bilan des )?competences\b|skills\b",
    Kind.ASSESSMENT: r"(?:mon )?bilan(?:$| (?:personnel|du stage|et|humain|professionnel|general))"
    r"|.*(?:projet professionnel"
    r"|personal (?:assessment|review)|career plan|retour d'experience|apports? (?:du stage|personnels?))",
    Kind.DIFFICULTIES: r"(?:les )?(?:difficultes|problemes rencontres|difficulties|challenges)\b",
    Kind.COMPANY: r"(?:presentation (?:de |du )?)?(?:l'|la |le |the )?(?:entreprise|societe|organisme|structure"
    r"|etablissement"
    r"|company|host|cadre du stage|contexte)\b|presentation d",
}
USUAL_TITLES = {
    Kind.THANKS: ("Remerciements", "Acknowledgements"),
    Kind.INTRODUCTION: ("Introduction", "Introduction"),
    Kind.COMPANY: ("Présentation de l'entreprise", "The company"),
    Kind.DIFFICULTIES: ("Difficultés rencontrées", "Difficulties"),
    Kind.SKILLS: ("Compétences acquises", "Skills gained"),
    Kind.RESPONSIBILITY: ("Politique sociale et environnementale (RSE)", "Social and environmental policy (CSR)"),
    Kind.ASSESSMENT: ("Bilan personnel et projet professionnel", "Personal assessment and career plan"),
    Kind.CONCLUSION: ("Conclusion", "Conclusion"),
    Kind.SUMMARY: ("Résumé", "Summary"),
    Kind.ABSTRACT: ("Abstract", "Abstract"),
    Kind.GLOSSARY: ("Glossaire", "Glossary"),
    Kind.BIBLIOGRAPHY: ("Bibliographie", "Bibliography"),
    Kind.ANNEX: ("Annexes", "Appendices"),
    Kind.STATEMENT: ("Note sur la rédaction", "How this report was made"),
}
SCHEDULE_TITLES = ("Planning et outils du stage", "Schedule and tools")  # the part that export computes
UNNUMBERED = {
    *(Kind.THANKS, Kind.INTRODUCTION, Kind.CONCLUSION, Kind.SUMMARY, Kind.ABSTRACT),
    *(Kind.GLOSSARY, Kind.BIBLIOGRAPHY, Kind.ANNEX, Kind.STATEMENT),
}
NUMBERING = re.compile(r"(?:\d{1,2}(?:\.\d{1,2}){1,4}\.?|(?:\d{1,2}|[IVX]{1,4}|[A-H])(?:[.)/]| [-–]))\s+")


def bare_title(title: str) -> str:
    """On one line, without the marks and the number that its writer put before it."""
    line = " ".join(title.split()).lstrip("# ").strip("*").strip()
    return line[number.end() :] if (number := NUMBERING.match(line)) else line


@lru_cache(maxsize=4096)
def title_key(title: str) -> str:
    return " ".join(re.findall(r"[\w+#]+", fold(bare_title(title)))) or title.strip()


def usual_title(kind: Kind, language: str) -> str:
    return USUAL_TITLES[kind][language == "en"]


@lru_cache(maxsize=4096)
def kind_of(title: str) -> Kind:
    folded = fold(bare_title(title))[:200]
    return next((kind for kind, pattern in TITLES.items() if re.match(pattern, folded)), Kind.MISSION)
