"""What goes on between the program and the writer, told to the student in their own words."""

from collections.abc import Iterator

from langchain.messages import AnyMessage

from AgentReact.models.messages import Outcome, calls_of, is_from_student, outcome_of
from AgentReact.tools.reading import read_file, read_part
from AgentReact.tools.searching import search_in_files
from RAG.language.text import clip

# A call that needs approval is shown by its proposal, so only these are told.
CALLS = {
    search_in_files.name: "Recherche dans vos notes : {}",
    read_file.name: "Lecture de {}",
    read_part.name: "Lecture de la partie {}",
}
OUTCOMES = {
    Outcome.RETURNED: "La vérification a renvoyé ce brouillon au modèle, qui le corrige.",
    Outcome.HELD: "Cette partie repasse par le modèle, avec la raison de votre refus.",
}
ASKED_BY_THE_PROGRAM = "Dernière vérification : le modèle revoit ce que le rapport laisse de côté."


def narration(message: AnyMessage) -> Iterator[str]:
    for call in calls_of(message):
        if call["name"] in CALLS:
            subject = next((value for value in call["args"].values() if isinstance(value, str)), "")
            yield CALLS[call["name"]].format(clip(subject, 70))
    if (outcome := outcome_of(message)) in OUTCOMES:
        yield OUTCOMES[outcome]
    elif message.type == "human" and not is_from_student(message):
        yield ASKED_BY_THE_PROGRAM
