"""A talk is approved a few slides at a time. The graph still gets one decision, on the whole."""

from collections.abc import Callable
from dataclasses import replace

from AgentReact.InterruptPayload import ApprovalPause, FindingJson
from AgentReact.report.citations import without_citations
from AgentReact.report.slides import Deck, Slide
from RAG.language.text import number_ranges, words

BATCH = 4  # slides


def _wording(text: str) -> str:
    return " ".join(words(without_citations(text)))


def _batch_payload(payload: ApprovalPause, deck: Deck, batch: list[Slide], is_first: bool) -> ApprovalPause:
    """Narrow an approval to some slides. A finding that cannot be placed on any slide comes with the first batch."""
    text = "\n\n".join(slide.text for slide in batch)

    def on_these(findings: list[FindingJson]) -> list[FindingJson]:
        def is_here(sentence: str) -> bool:
            return _wording(sentence) in _wording(text) or (is_first and _wording(sentence) not in _wording(deck.text))

        return [finding for finding in findings if is_here(finding["sentence"])]

    numbers = [number for number, slide in enumerate(deck.slides, 1) if any(slide is shown for shown in batch)]
    title = f"Diapositives {number_ranges(numbers)} sur {len(deck.slides)}"
    sentences = [sentence for sentence in payload.sentences if _wording(sentence["sentence"]) in _wording(text)]
    return replace(
        payload,
        title=f"{payload.title}. {title}" if is_first else title,
        text=text,
        findings=on_these(payload.findings),
        doubts=on_these(payload.doubts),
        sentences=sentences,
    )


class SlideBatches:
    """The slides of one request. Those that were accepted are not shown again after a refusal of others."""

    def __init__(self, decide: Callable[[ApprovalPause], ApprovalPause]) -> None:
        self._decide = decide
        self._settled: dict[str, str] = {}  # a slide's text as the student left it, by the text that was proposed

    def decide(self, payload: ApprovalPause) -> ApprovalPause:
        """Put each batch to the student. Refused with a reason, it goes back to the writer; without, it is dropped."""
        deck = Deck(payload.text)
        waiting = [slide for slide in deck.slides if slide.text not in self._settled]
        for start in range(0, len(waiting), BATCH):
            batch = waiting[start : start + BATCH]
            answer = self._decide(_batch_payload(payload, deck, batch, is_first=not start))
            if answer.decision == "refused" and (answer.answer or batch[0] is deck.slides[0]):
                titles = ", ".join(f"« {slide.title} »" for slide in batch if slide.title)
                return payload.answered(answer.answer and f"À propos de {titles} : {answer.answer}", "refused")
            self._settled |= {slide.text: slide.text if answer.decision == "accepted" else "" for slide in batch}
            if answer.decision == "modified":
                self._settled[batch[0].text] = answer.answer
        text = deck.holding([replace(slide, text=self._settled[slide.text]) for slide in deck.slides]).strip()
        is_unchanged = all(self._settled[slide.text] == slide.text for slide in deck.slides)
        return payload.answered(decision="accepted") if is_unchanged else payload.answered(text, "modified")
