"""One request at a time, for a front end that keeps no conversation open: another may use the workspace in between."""

from collections.abc import Callable

from AgentReact.session.conversation import Conversation, RequestResult, open_conversation
from AgentReact.session.opening import get_ready
from AgentReact.session.session import Session


def _within(session: Session, job: Callable[[Conversation], RequestResult], prepares: bool) -> list[RequestResult]:
    with open_conversation(session, prepares=prepares) as conversation:
        results = [conversation.resume(), job(conversation)]
        conversation.leave()
    return results


def finish_what_was_left(session: Session) -> list[RequestResult]:
    """Take up the request that a former run left open in the stored conversation, if there is one."""
    return _within(session, lambda _: RequestResult(), prepares=False)


def send(session: Session, message: str) -> list[RequestResult]:
    get_ready(session)

    def unless_resumed(conversation: Conversation) -> RequestResult:
        return RequestResult() if conversation.has_just_resumed(message) else conversation.send(message)

    return _within(session, unless_resumed, prepares=True)


def prepare_defence(session: Session, minutes: int) -> list[RequestResult]:
    return _within(session, lambda conversation: conversation.prepare_defence(minutes), prepares=False)
