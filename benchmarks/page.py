"""What a student waits for on the page, in a real browser."""

import re
import sys
import time
from statistics import median

from benchmarks.measuring import command, measured
from benchmarks.speed import WRITTEN_REPORT
from tests.student import Student
from tests.web.browser import Served, go, launched, new_context, settled

FIRST_PAGE_IS_NEW = """old => {
  const page = document.querySelector('[alt="Page 1"]');
  return page?.naturalWidth && page.src != old;
}"""
CLICK_TO_SOURCE = """index => new Promise(done => {
  const start = performance.now();
  const observer = new MutationObserver(() => done(performance.now() - start));
  observer.observe(document.getElementById("panel"), {childList: true});
  document.querySelectorAll(".sentence[tabindex]")[index].click();
})"""


def _to_a_usable_page(student, page):
    start = time.perf_counter()
    server = Served(student)
    page.goto(server.address)
    page.get_by_text("Vos semaines").wait_for()
    return server, time.perf_counter() - start


def _from_an_edit_to_its_pages(student, page, number):
    old = page.get_by_alt_text("Page 1", exact=True).evaluate("page => page.src")
    start = time.perf_counter()
    student.save(
        "rapport/rapport.md", student.report.replace("## Introduction\n", f"## Introduction\n\nAjout {number}.\n")
    )
    page.wait_for_function(FIRST_PAGE_IS_NEW, arg=old)
    return time.perf_counter() - start


def table(scratch, options):
    student = Student(scratch / "demo")
    command(student, "demo")
    written = WRITTEN_REPORT.read_text(encoding="utf-8")
    longer = re.sub(r"(?m)^(## .*)", r"\1 bis", "".join(re.split(r"(?m)^(?=## )", written)[3:5]))
    student.save("rapport/rapport.md", written.replace("## Conclusion", f"{longer}## Conclusion"))
    student.save("complements.md", WRITTEN_REPORT.with_name("complements.md").read_bytes())
    baseline = median(measured([sys.executable, "-c", "import langgraph.graph"]).seconds for _ in range(3))
    yield "what", "time"
    yield "baseline: Python importing LangGraph", f"{baseline:.2f} s"
    with launched() as browser:
        page, starts = new_context(browser).new_page(), []
        for _ in range(3):
            server, seconds = _to_a_usable_page(student, page)
            starts.append(seconds)
            server.kill()
        yield "from the command to a usable page", f"{median(starts):.1f} s"
        server, _ = _to_a_usable_page(student, page)
        try:
            go(page, "Rapport")
            settled(page)
            clicks = [page.evaluate(CLICK_TO_SOURCE, index) for index in range(20, 200, 20)]
            yield "a click on a sentence, to its source", f"{median(clicks):.0f} ms"
            go(page, "Pages")
            settled(page)
            edits = []
            for number in range(5):
                edits.append(_from_an_edit_to_its_pages(student, page, number))
                settled(page)
            yield (
                f"from an edit to the new pages, for {page.locator('.pages img').count()} of them",
                f"{median(edits):.1f} s",
            )
        finally:
            server.kill()
