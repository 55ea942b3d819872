"""Web search through Tavily. Results are kept, so that they can be cited."""

from datetime import date
from typing import Any

from AgentReact.evidence.sources.web import WebSource, read_web_sources, write_web_sources
from AgentReact.InterruptPayload import InterruptPayload
from AgentReact.prompts import as_data
from AgentReact.report.store import Approval
from AgentReact.settings import Settings
from AgentReact.tools.base import Action, Call
from RAG.language.text import clip
from RAG.workspace.errors import BadInput

LONGEST_QUERY = 400  # Tavily's limit
RESULTS = 4
TIMEOUT_SECONDS = 30
FAILURES = {
    "InvalidAPIKeyError": "la clé TAVILY_API_KEY est refusée",
    "UsageLimitExceededError": "le quota de Tavily est atteint",
    "ForbiddenError": "le quota de Tavily est épuisé, ou l'accès est refusé",
    "BadRequestError": "Tavily refuse cette requête",
    "TimeoutError": "Tavily n'a pas répondu à temps",
    "ConnectionError": "Tavily est injoignable",
}


def _ask_tavily(query: str, settings: Settings) -> list[dict[str, Any]]:
    from tavily import TavilyClient

    try:
        with TavilyClient(settings.tavily_key, api_base_url=settings.tavily_url or None) as client:
            results = client.search(query, max_results=RESULTS, timeout=min(TIMEOUT_SECONDS, settings.timeout))[
                "results"
            ]
            return [result for result in results if result.get("url")][:RESULTS]
    except Exception as error:  # Its exceptions share no base class.
        cause = FAILURES.get(type(error).__name__, "Tavily est en panne")
        raise BadInput(f"la recherche web a échoué, {cause}. Continue sans elle.") from None


def _search(call: Call, query: str) -> str:
    workspace, mask = call.context.desk.workspace, call.context.desk.notes.mask
    kept = read_web_sources(workspace)
    found = [source for source in kept if source.call == call.key]
    if not found:
        for result in _ask_tavily(query[:LONGEST_QUERY], call.context.settings):
            title, text = (mask(clip(str(result.get(name) or ""), 1500)) for name in ("title", "content"))
            source = next((one for one in kept if (one.url, one.text) == (result["url"], text)), None)
            if not source:
                source = WebSource(len(kept) + 1, title, str(result["url"]), text, date.today().isoformat(), call.key)
                kept.append(source)
            found.append(source)
        write_web_sources(workspace, kept)
    return "\n" + as_data("\n".join(f"[@{s.key}] {s.title} ({s.url}) : {s.text}" for s in found) or "Aucun résultat.")


def internet_search(call: Call, query: str) -> Action:
    if not call.context.settings.has_web:
        raise BadInput("la recherche web est indisponible (pas de TAVILY_API_KEY, ou --offline). Continue sans elle.")
    if not query.strip():
        raise BadInput("la requête est vide.")

    def run(approved: str, approval: Approval) -> str:
        return _search(call, approved)

    text = call.context.desk.notes.mask(" ".join(query.split()))[:LONGEST_QUERY]
    return Action(InterruptPayload("approval", "Chercher sur Internet", text=text), run)
