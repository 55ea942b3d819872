"""The page's addresses: its screens, regions, actions and files, and the stream that says when to look again."""

import asyncio
import json
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from AgentReact.session.overview import exported_files, stamp
from AgentReact.session.uploads import add_note, keep_received, require_a_size
from AgentReact.web.actions import ACTIONS
from AgentReact.web.desk import CRASHED, Desk
from AgentReact.web.forms import Form
from AgentReact.web.regions import REGIONS
from AgentReact.web.templating import render
from AgentReact.web.wording import for_the_page
from RAG.workspace.errors import BadInput, NeedsAgreement, RapportError, explain_os_error

SCREENS = {  # each with its title and its regions
    "": ("Départ", ["notes", "choices"]),
    "questions": ("Questions", ["interview"]),
    "rapport": ("Rapport", ["document"]),
    "images": ("Images", ["gallery"]),
    "pages": ("Pages", ["leftovers", "pages"]),
    "tuteur": ("Tuteur", ["feedback", "tutor"]),
    "soutenance": ("Soutenance", ["defence"]),
}
LARGEST_FORM = 5 * 2**20  # bytes
TICK_SECONDS = 0.1
KEPT = {"cache-control": "private, max-age=3600"}
FORM_VALUES = TypeAdapter(dict[str, list[str]])


def _desk(request: Request) -> Desk:
    return request.app.state.desk


def _query(request: Request) -> Form:
    return Form({name: request.query_params.getlist(name) for name in request.query_params})


def screen(request: Request) -> Response:
    if (name := request.path_params.get("name", "")) not in SCREENS:
        raise HTTPException(404, "Cette page n'existe pas.")
    return HTMLResponse(render("page", _desk(request), screen=name, screens=SCREENS, nonce=request.scope["nonce"]))


def region(request: Request) -> Response:
    if not (gather := REGIONS.get(name := request.path_params["name"])):
        raise HTTPException(404)
    return HTMLResponse(render(name, _desk(request), **gather(_desk(request), _query(request))))


async def _body(request: Request, largest: int | None = None) -> bytes:
    """Read what is sent. It is refused by its announced size, before any of it is read."""
    size = request.headers.get("content-length", "")
    if not size.isdecimal() or (largest and int(size) > largest):
        raise BadInput("Cet envoi est trop long : faites-le en plusieurs fois.")
    require_a_size(int(size))
    return await request.body()


async def act(request: Request) -> Response:
    if not (action := ACTIONS.get(request.path_params["name"])):
        raise HTTPException(404)
    try:
        form = Form(FORM_VALUES.validate_json(await _body(request, LARGEST_FORM)))
    except ValidationError:
        raise BadInput("Cet envoi est illisible : rechargez la page.") from None
    address = await run_in_threadpool(action, _desk(request), form)
    _desk(request).changed()
    return JSONResponse({"go": address})


def _take_file(desk: Desk, purpose: str, query: Form, data: bytes) -> None:
    if purpose == "notes":
        add_note(desk.session, query["name"], data, replaces=bool(query["agreed"]))
        return
    if purpose == "template":
        from AgentReact.session.templates import use_template

        desk.start("Lecture du modèle de l'école", partial(use_template, desk.session, query["name"], data))
        return
    from AgentReact.session.feedback import give_feedback
    from AgentReact.session.importing import import_file

    path = keep_received(desk.session, query["name"], data)
    desk.start(
        f"Lecture de {path.name}", partial(give_feedback if purpose == "draft" else import_file, desk.session, path)
    )


async def upload(request: Request) -> Response:
    await run_in_threadpool(
        _take_file, _desk(request), request.path_params["purpose"], _query(request), await _body(request)
    )
    return JSONResponse({})


def download(request: Request) -> Response:
    if not (path := exported_files(_desk(request).session).get(request.path_params["name"])):
        raise HTTPException(404, "Ce fichier n'est pas encore écrit.")
    return FileResponse(path, filename=path.name)


def picture(request: Request) -> Response:
    from AgentReact.session import previews

    data, file_format = previews.picture(_desk(request).session, _query(request)["path"])
    return Response(data, media_type=f"image/{file_format.replace('jpg', 'jpeg')}")


def diagram(request: Request) -> Response:
    from AgentReact.session import previews

    policy = {"content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox"}
    svg = previews.diagram(_desk(request).session, _query(request)["source"])
    return Response(svg, media_type="image/svg+xml", headers=policy | KEPT)


def page_image(request: Request) -> Response:
    from AgentReact.session import previews

    preview = previews.preview(_desk(request).session, of_slides=request.path_params["of"] == "slides")
    return Response(preview.page(request.path_params["number"]), media_type="image/jpeg", headers=KEPT)


async def changes(request: Request) -> Response:
    """Tell the page each time that the conversation or the work has changed, here or in another program."""
    desk = _desk(request)

    async def versions() -> AsyncIterator[str]:
        last = None
        while not request.app.state.is_closing():
            current = {"talk": desk.talk_version, "work": f"{desk.work_version} {stamp(desk.session)}"}
            if current != last:
                yield f"data: {json.dumps(last := current)}\n\n"
            await asyncio.sleep(TICK_SECONDS)

    return StreamingResponse(versions(), media_type="text/event-stream")


def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, NeedsAgreement):
        return JSONResponse({"question": str(error)}, 409)
    if isinstance(error, RapportError | OSError):
        message = explain_os_error(error) if isinstance(error, OSError) else str(error)
        return JSONResponse({"error": for_the_page(message)}, 400)
    return JSONResponse({"error": CRASHED}, 500)


def make_app(desk: Desk) -> Starlette:
    routes = [
        Route("/", screen),
        Route("/changes", changes),
        Route("/image", picture),
        Route("/schema", diagram),
        Route("/region/{name}", region),
        Route("/do/{name}", act, methods=["POST"]),
        Route("/upload/{purpose}", upload, methods=["POST"]),
        Route("/download/{name}", download),
        Route("/preview/{of}/{number:int}", page_image),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
        Route("/{name}", screen),
    ]
    app = Starlette(routes=routes, exception_handlers=dict.fromkeys((RapportError, OSError, Exception), _refusal))
    app.state.desk = desk
    return app
