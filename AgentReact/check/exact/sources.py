"""A citation that names nothing, the wrong week, or a source that cannot prove what is said."""

from collections.abc import Iterator

from AgentReact.check.evidence import RETELLS, Evidence, quotation
from AgentReact.check.verdicts import Fault
from AgentReact.evidence.sources.source import Role
from AgentReact.report.citations import cite


def missing_sources(sentence: Evidence) -> Iterator[Fault]:
    if sentence.claim.cites:
        absent = cite(key for key in sentence.claim.keys if not sentence.corpus.get(key))
        yield Fault("citation", f"{absent} ne désigne aucune semaine ni aucun fichier de vos notes.")


def wrong_source(sentence: Evidence) -> Iterator[Fault]:
    if sentence.cited and not any(source.role.may_prove_work for source in sentence.cited):
        if sentence.tells_own_work:
            what = "Une page web" if sentence.cited[0].role is Role.WEB else str(sentence.cited[0])
            yield Fault("unsupported", f"{what} ne prouve pas votre propre travail : citez vos notes.")
    elif sentence.cited and sentence.matches_elsewhere:
        statement, share = sentence.matches_elsewhere[0]
        gained = sentence.terms & statement.around - sentence.noted
        is_there = share >= RETELLS and share > sentence.corpus.share(sentence.terms, sentence.noted)
        if is_there and len(gained) >= 2 and (statement.source.role.may_prove_work or not sentence.tells_own_work):
            right = statement.source
            message = f"Ce fait est dans {right}, pas dans {sentence.where} : citez {cite([right.key])}."
            yield Fault(
                "week", message, quotation(statement), sure=sentence.claim.cites and share >= 1.5 * sentence.overlap
            )
