"""An e-mail: its subject, its day, its sender's name and its body."""

import email
import email.policy
from typing import Any

from RAG.sources.readers.html import parse_page
from RAG.sources.readers.lines import Line, Shown
from RAG.sources.readers.markdown import parse_text


def read(data: bytes) -> list[Line]:
    message: Any = email.message_from_bytes(data, policy=email.policy.default)
    lines = [Line(str(message["subject"] or ""), level=1)]
    if day := getattr(message["date"], "datetime", None):
        lines.append(Line(f"{day:%Y-%m-%d}"))
    for sender in getattr(message["from"], "addresses", ()):
        lines.append(Line(f"De : {sender.display_name or sender.addr_spec}"))
    if body := message.get_body(("html", "plain")):  # Only HTML shows what is struck or raised.
        parse = parse_page if body.get_content_subtype() == "html" else parse_text
        lines += [Line(""), *parse(body.get_content())]
    for part in message.walk():
        if part.get_content_maintype() == "image":
            lines.append(Line("", pictures=(Shown.held(part.get_content()),)))
        elif name := part.get_filename():
            lines.append(Line("", remark=f"la pièce jointe {name} n'est pas lue : enregistrez-la dans le dossier"))
    return lines
