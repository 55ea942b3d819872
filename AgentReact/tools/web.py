"""Web search through Tavily. Results are kept, so that they can be cited."""

from datetime import date
from typing import Any

from AgentReact.evidence.sources.web import WebPage, read_pages, write_pages
from AgentReact.prompts.templates import as_data
from AgentReact.report.citations import cite
from AgentReact.settings import Settings
from AgentReact.tools.base import Call, Effect, Injected, Need, Proposal, tool
from RAG.language.text import clip
from RAG.workspace.errors import BadInput

LONGEST_QUERY = 400  # Tavily's limit
LONGEST_RESULT = 1_500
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
            response = client.search(query, max_results=RESULTS, timeout=min(TIMEOUT_SECONDS, settings.timeout))
            return [result for result in response["results"] if result.get("url")][:RESULTS]
    except Exception as error:  # Tavily's exceptions share no base class.
        cause = FAILURES.get(type(error).__name__, "Tavily est en panne")
        raise BadInput(f"la recherche web a échoué, {cause}. Continue sans elle.") from None


def _propose_search(call: Call, query: str) -> Proposal:
    if not call.settings.has_web:
        raise BadInput("la recherche web est indisponible (pas de TAVILY_API_KEY, ou --offline). Continue sans elle.")
    if not query.strip():
        raise BadInput("la requête est vide.")
    hidden = call.snapshot.notes.mask.people.hidden(query)
    return Proposal("Chercher sur Internet", " ".join(hidden.split())[:LONGEST_QUERY])


@tool(Effect.WEB, _propose_search, Need.WEB)
def internet_search(call: Injected, query: str) -> str:
    kept = read_pages(call.workspace)
    pages = [page for page in kept if page.call == call.key]  # A call that is run again does not search again.
    if not pages:
        for result in _ask_tavily(call.approved_text[:LONGEST_QUERY], call.settings):
            title, text = (clip(str(result.get(name) or ""), LONGEST_RESULT) for name in ("title", "content"))
            page = next((known for known in kept if (known.url, known.text) == (result["url"], text)), None)
            if not page:
                page = WebPage(len(kept) + 1, title, str(result["url"]), text, date.today().isoformat(), call.key)
                kept.append(page)
            pages.append(page)
        write_pages(call.workspace, kept)
    lines = [f"{cite([page.source.key])} {page.title} ({page.url}) : {page.text}" for page in pages]
    return "\n" + as_data("\n".join(lines) or "Aucun résultat.")
