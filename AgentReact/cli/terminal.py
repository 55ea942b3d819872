"""All reading and printing. Whatever the text holds, it is shown as text."""

import os
import re
import shlex
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from time import monotonic
from typing import Any

from rich.console import Console

from RAG.workspace.files import decode

POLL_SECONDS = 0.5
NOTICEABLE_WAIT = 3  # seconds
LEAST_WIDTH_FOR_COLUMNS = 100
# Control characters, and invisible ones such as zero-width spaces and direction overrides.
CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028\u2029\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff\U000e0000-\U000e007f]"
)


def visible(text: str) -> str:
    """Spell out escapes and invisible characters."""
    return CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def editor_command(editor: str, system: str = sys.platform) -> str:
    """Rewrite the editor's command line so that click can run it.

    click splits it as a POSIX shell would, which eats backslashes, and finds no `code.cmd` from `code`.
    """
    editor = editor.replace("\\", "/") if system == "win32" else editor
    unquoted = re.match(r"(?i)([^\"']+?\.(?:exe|cmd|bat))( .*|)$", editor)  # C:/Program Files/code.cmd --wait
    if shutil.which(editor):
        program, *options = [editor]
    elif unquoted:
        program, *options = [unquoted[1], *shlex.split(unquoted[2])]
    else:
        program, *options = shlex.split(editor)
    return shlex.join([shutil.which(program) or program, *options])


def line_output(file: Any, system: str = sys.platform) -> Any:
    """Return the output on which prompt_toolkit edits a line.

    On Windows, it looks for the console behind standard output, whatever the file, so a redirection gets plain text.
    """
    from prompt_toolkit.output import create_output
    from prompt_toolkit.output.plain_text import PlainTextOutput

    return PlainTextOutput(file) if system == "win32" and not sys.stdout.isatty() else create_output(file)


@contextmanager
def _input_withheld() -> Iterator[None]:
    """Keep piped answers from a child process."""
    kept = os.dup(0)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    try:
        yield
    finally:
        os.dup2(kept, 0)
        os.close(kept)


async def _leave_when(is_done: Callable[[], bool], prompt: Any) -> None:
    """End a prompt with an empty answer, a moment after the condition is met: a file may still be being written."""
    import asyncio

    while not is_done():
        await asyncio.sleep(POLL_SECONDS)
    await asyncio.sleep(POLL_SECONDS)
    if not prompt.is_done:
        prompt.exit(result="")


class Terminal:
    """The keyboard and the screen. Results go to standard output, and notices and progress to standard error."""

    def __init__(self) -> None:
        options: dict[str, Any] = {"markup": False, "highlight": False, "emoji": False}
        self._out, self._err = Console(**options), Console(stderr=True, **options)
        self.interactive = bool(sys.stdin and sys.stdin.isatty())
        self._said: set[str] = set()
        self._streamed = ""
        self._line_is_open = False
        self._stream_restarts = False
        self._joins_pastes = True
        self._wait = ExitStack()

    def leave_stdout_to_json(self) -> None:
        """Print on standard error from now on, so that standard output holds only JSON."""
        self._out = self._err

    @contextmanager
    def muted(self) -> Iterator[None]:
        """Keep ordinary lines off the screen. Warnings and progress still show."""
        self._out.quiet = True
        try:
            yield
        finally:
            self._out.quiet = False

    def _end_line(self) -> None:
        if self._line_is_open:
            self._line_is_open = False
            self._out.print()

    def say(self, text: str = "", style: str = "") -> None:
        self._end_line()
        self._out.print(visible(text), style=style or None, soft_wrap=not self._out.is_terminal)

    def say_in_pieces(self, pieces: list[tuple[str, str]]) -> None:
        """Print one line made of (text, style) pieces."""
        from rich.text import Text

        self._end_line()
        line = Text.assemble(*((visible(text), style) for text, style in pieces))
        self._out.print(line, soft_wrap=not self._out.is_terminal)

    @property
    def width(self) -> int:
        return self._out.width

    def notice(self, text: str, style: str = "yellow") -> None:
        self._end_line()
        self._stream_restarts = True  # What is streamed after a notice is another try.
        self._err.print(visible(text), style=style, soft_wrap=not self._err.is_terminal)

    def rule(self, title: str) -> None:
        self.say(f"\n── {title} ".ljust(min(self._out.width, 100), "─"), "bold cyan")

    def side_by_side(self, label: str, style: str, text: str, source: str) -> None:
        """Print a text beside its source, or above it if there is no room. Words between ‹ and › stand out."""
        from rich.table import Table
        from rich.text import Text

        self.say(f"\n{label}", f"bold {style}")
        left, right = Text(visible(text)), Text(visible(source), "dim")
        left.highlight_regex("‹[^‹›]*›", "bold yellow")
        if self._out.is_terminal and self._out.width >= LEAST_WIDTH_FOR_COLUMNS:
            grid = Table.grid(expand=True, padding=(0, 3))
            for _ in (left, right):
                grid.add_column(ratio=1, overflow="fold")
            grid.add_row(left, right)
            self._out.print(grid)
        else:
            self._out.print(left, Text("↳ ", "dim") + right, sep="\n", soft_wrap=not self._out.is_terminal)

    def table(self, rows: list[list[str]]) -> None:
        """Print a table whose first row is the header."""
        from rich.box import SQUARE
        from rich.table import Column, Table

        self._end_line()
        table = Table(*(Column(visible(title), overflow="fold") for title in rows[0]), box=SQUARE, show_lines=True)
        for row in rows[1:]:
            table.add_row(*map(visible, row))
        self._out.print(table)

    def stream(self, text: str) -> None:
        self._wait.close()
        self._streamed = text if self._stream_restarts else self._streamed + text
        self._stream_restarts = False
        self._line_is_open = True
        self._out.print(visible(text), end="", soft_wrap=True)

    def say_once(self, text: str, style: str) -> None:
        """Say what stays true from one request to the next, the first time only."""
        if text not in self._said:
            self._said.add(text)
            self.say(text, style)

    def reply(self, text: str) -> None:
        """Show what is left of a reply, part of which may have been streamed."""
        shown = self._streamed.rstrip()
        streamed_length = len(self._streamed)
        self._streamed = ""
        if shown and text.startswith(shown):
            self._out.print(visible(text[streamed_length:]), end="", soft_wrap=True)
            self._end_line()
        elif text:
            self.say(text)

    def _transient_line(self, text: Callable[[], str], style: str) -> AbstractContextManager[object]:
        """Show a line that is redrawn as time passes, and erased when the context ends."""
        from rich.live import Live
        from rich.text import Text

        return Live(
            get_renderable=lambda: Text(text(), style), console=self._err, transient=True, redirect_stdout=False
        )

    @contextmanager
    def countdown(self, what: str, seconds: float) -> Iterator[None]:
        end = monotonic() + seconds

        def line() -> str:
            return f"{visible(what)} dans {max(0, end - monotonic()):.0f} s…"

        if not self._err.is_terminal:
            self.notice(line())
            yield
            return
        self._end_line()
        self._stream_restarts = True
        with self._transient_line(line, "yellow"):
            yield

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Show how long the model has been working, until the context ends or text is streamed."""
        if not self._err.is_terminal or self._line_is_open or threading.current_thread() != threading.main_thread():
            yield
            return
        start = monotonic()

        def line() -> str:
            seconds = monotonic() - start
            return f"Le modèle travaille… {seconds:.0f} s" if seconds >= NOTICEABLE_WAIT else ""

        with self._wait:
            self._wait.enter_context(self._transient_line(line, "dim"))
            yield

    @contextmanager
    def progress_bar(self, label: str, total: int) -> Iterator[Callable[[int], None]]:
        """Show a bar, and yield the function that sets how much is done."""
        from rich.progress import BarColumn, MofNCompleteColumn, Progress

        self._end_line()
        with Progress(label, BarColumn(), MofNCompleteColumn(), console=self._err, redirect_stdout=False) as progress:
            task = progress.add_task(label, total=total)
            yield lambda done: progress.update(task, completed=done)

    @cached_property
    def _prompt_session(self) -> Any:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.key_binding import KeyBindings

        keys = KeyBindings()

        @keys.add("enter")
        @keys.add("c-j")
        def _(event: Any) -> None:
            # Without bracketed paste, a paste is keys that come together: its line ends do not end the message.
            if event.key_processor.input_queue and event.current_buffer.text and self._joins_pastes:
                event.current_buffer.insert_text("\n")
            else:
                event.current_buffer.validate_and_handle()

        return PromptSession(key_bindings=keys, output=line_output(self._out.file))

    def ask(
        self,
        label: str,
        *,
        fresh: bool = False,
        secret: bool = False,
        joins_pastes: bool = False,
        until: Callable[[], bool] | None = None,
    ) -> str | None:
        """Read one answer, or None at the end of input.

        `fresh` ignores what was typed before the question. Once `until` is true, the answer is empty.
        """
        self._end_line()
        if not self.interactive:
            line = sys.stdin.buffer.readline() if sys.stdin else b""
            return decode(line).rstrip("\n") if line else None
        if fresh:
            self._discard_typeahead()
        self._joins_pastes = joins_pastes or not fresh
        session = self._prompt_session
        watch = (lambda: session.app.create_background_task(_leave_when(until, session.app))) if until else None
        try:
            return str(session.prompt(visible(label), is_password=secret, multiline=False, pre_run=watch))
        except EOFError:
            return None

    def _discard_typeahead(self) -> None:
        from prompt_toolkit.input.typeahead import clear_typeahead

        clear_typeahead(self._prompt_session.input)
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def edit(self, text: str, long: bool) -> str | None:
        """Let the student rewrite `text`: in their editor, if it is `long` and they have one, or in place."""
        editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
        if editor and long:
            return self._in_editor(editor, text)
        if not self.interactive:
            return self.ask("")
        from prompt_toolkit import PromptSession

        hint = "Échap puis Entrée pour valider, Ctrl-C pour renoncer" if long else None
        editor_in_place = PromptSession[str](multiline=long, bottom_toolbar=hint, output=line_output(self._out.file))
        try:
            return editor_in_place.prompt(default=visible(text))
        except (EOFError, KeyboardInterrupt):
            return None

    def _in_editor(self, editor: str, text: str) -> str | None:
        import click

        try:
            command = editor_command(editor)
            with nullcontext() if self.interactive else _input_withheld():
                return decode(click.edit(f"{text}\n".encode(), command, extension=".md") or b"")
        except (click.ClickException, ValueError):
            self.notice(f"L'éditeur « {editor} » a échoué : vérifiez la variable EDITOR.")
            return None
