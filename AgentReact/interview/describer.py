"""Having a model that can see say what the student's pictures show."""

import base64
from typing import Any

import json_repair
from langchain.messages import HumanMessage, SystemMessage

from AgentReact.models.client import ChatClient
from AgentReact.models.failures import ContextOverflow, ModelError, Transient, UnusableReply
from AgentReact.prompts.templates import as_data, prompt
from RAG.language.text import clip
from RAG.weeks.pictures import NotePicture

LONGEST_SIDE = 1_024  # pixels: a screenshot is still legible
TOKENS_PER_PICTURE = 2_000  # at most, with its words
MOST_A_CALL = 50
LONGEST_DESCRIPTION, LONGEST_CONTEXT = 600, 200  # characters


def reduced(picture: NotePicture) -> str:
    """Return a small copy with no metadata, as a `data:` address. Raise `OSError` if the picture cannot be opened."""
    from RAG.sources.images import encoded, on_white, open_image

    image = on_white(open_image(picture.scan.load(), LONGEST_SIDE))
    # PNG is the smaller for a screenshot or a diagram, and JPEG for a photo.
    data, kind = min(encoded(image), encoded(image.convert("RGBA")), key=lambda file: len(file[0]))
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def pictures_a_call(model: ChatClient) -> int:
    return max(1, min(MOST_A_CALL, model.window.tokens // (2 * TOKENS_PER_PICTURE)))


def describe(model: ChatClient, copies: dict[NotePicture, str]) -> dict[NotePicture, str]:
    """Show the reduced copies in one call, without their files' names. A picture that is not seen gets no text."""
    blocks: list[Any] = []
    for number, (picture, address) in enumerate(copies.items(), 1):
        context = clip(f"{picture.caption} {picture.around}", LONGEST_CONTEXT)
        blocks.append({"type": "text", "text": f"Image {number}\n{as_data(context)}\n"})
        blocks.append({"type": "image_url", "image_url": {"url": address}})
    try:
        reply = model.complete([SystemMessage(prompt("pictures")), HumanMessage(blocks)], attempts=1)
    except (UnusableReply, ContextOverflow):
        return {}
    except Transient:
        raise
    except ModelError:
        # Providers word this refusal in many ways. If a bare greeting fails too, the pictures were not the cause.
        model.greet()
        return {}
    texts = json_repair.loads(reply.text)
    texts = texts if isinstance(texts, dict) else {}
    return {
        picture: clip(str(texts.get(str(number)) or ""), LONGEST_DESCRIPTION)
        for number, picture in enumerate(copies, 1)
    }
