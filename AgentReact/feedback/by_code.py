"""What code can be sure of in a draft: contradictions, weeks and tools left out, and figures never mentioned."""

import re
from collections import Counter
from collections.abc import Iterator

from AgentReact.check.verdicts import Checked
from AgentReact.evidence.corpus import Corpus
from AgentReact.evidence.snapshot import Snapshot
from AgentReact.feedback.advice import Advice
from AgentReact.feedback.passages import located
from AgentReact.report.citations import cited_weeks, keys_in, week_key, without_citations
from AgentReact.report.outline import Outline
from RAG.language.names import is_common
from RAG.language.terms import terms
from RAG.language.text import number_ranges, parse_ranges, words

# A week's own terms are those that it repeats and that few other weeks have. With so few in the draft, it is left out.
LEAST_OWN_TERMS, MOST_OTHER_WEEKS, LEFT_OUT_BELOW = 6, 1, 0.1
LEAST_TOOL_WEEKS, LEAST_TOOL_MENTIONS, MOST_TOOLS = 3, 6, 6
WEEKS_LEFT_OUT = "Je ne retrouve presque rien de ces semaines : {}. Ce que vous y avez fait mérite-t-il une place ?"
UNMENTIONED = "Le texte ne renvoie jamais à ces figures par leur numéro : {}. Dites ce qu'il faut y voir."
CAPTION = re.compile(r"(?im)^\W*(?:figure|fig\.) ?(\d+) ?[-–—:.]\s(?=(.*))")
MENTION = re.compile(r"(?i)\bfig(?:ures?|s?\.)? ?(\d+(?:[a-z]?(?:, | et | à |-)\d+)*)")


def contradictions(checked: Checked, draft: Outline) -> Iterator[Advice]:
    for sentence in checked.sentences:
        for finding in (finding for finding in sentence.findings if finding.fault.standing == "contradicted"):
            weeks = cited_weeks(finding.fault.source)
            source = without_citations(finding.fault.source).strip()
            remark = f"{finding.fault.message} Laquelle des deux versions est la bonne ?"
            yield Advice("contradiction", remark, *located(finding.sentence, draft), source, next(iter(weeks), None))


def weeks_left_out(draft: Outline, corpus: Corpus) -> list[int]:
    """List the weeks of which a draft has no trace, in its citations or in its words."""
    written, cited = terms(draft.text), set(keys_in(draft.text))
    counts = {
        week: Counter(term for statement in corpus.statements_of[source] for term in statement.terms)
        for week, source in corpus.weeks.items()
    }
    spread = Counter(term for counted in counts.values() for term in counted)
    left_out = []
    for week, counted in counts.items():
        own = {term for term, count in counted.items() if count > 1 and spread[term] <= 1 + MOST_OTHER_WEEKS}
        if (
            len(own) >= LEAST_OWN_TERMS
            and len(own & written) < LEFT_OUT_BELOW * len(own)
            and week_key(week) not in cited
        ):
            left_out.append(week)
    return left_out


def _is_a_products_name(name: str) -> bool:
    """Tell a product from what a log also repeats: a file, a folder, a command or an ordinary word."""
    return bool(re.fullmatch(r"[A-Z][A-Za-z]+(?: [A-Z][A-Za-z]+)*", name)) and not is_common(name.lower(), True)


def left_out(snapshot: Snapshot) -> Iterator[Advice]:
    """Yield one remark for the weeks, and one for the tools, of which the draft has no trace."""
    draft = snapshot.report
    if weeks := weeks_left_out(draft, snapshot.corpus):
        yield Advice("notes", WEEKS_LEFT_OUT.format(number_ranges(weeks)), week=weeks[0])
    squashed = "".join(words(draft.text))
    tools = [
        f"{topic.name} (semaines {number_ranges(topic.weeks)})"
        for topic in sorted(snapshot.notes.topics.names, key=lambda topic: -topic.mentions)
        if topic.kind == "tool" and len(topic.weeks) >= LEAST_TOOL_WEEKS and topic.mentions >= LEAST_TOOL_MENTIONS
        if _is_a_products_name(topic.name) and "".join(words(topic.name)).removesuffix("s") not in squashed
    ]
    if tools:
        yield Advice(
            "notes",
            f"Ces outils reviennent dans vos notes, et le rapport ne les nomme pas : {', '.join(tools[:MOST_TOOLS])}.",
        )


def unmentioned_figures(draft: Outline) -> Iterator[Advice]:
    """Yield one remark for the numbered figures to which no sentence refers."""
    captions = {int(match[1]): match for match in CAPTION.finditer(draft.text)}
    mentions = MENTION.findall(CAPTION.sub("", draft.text))
    mentioned = {number for mention in mentions for number in parse_ranges(mention.replace(" et ", ","))}
    if numbers := sorted(captions.keys() - mentioned):
        yield Advice(
            "forme",
            UNMENTIONED.format(number_ranges(numbers)),
            *located(captions[numbers[0]][2], draft, captions[numbers[0]].start()),
        )
