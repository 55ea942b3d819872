"""The real server in a process of its own, and a real Chromium on it."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from launcher.command import BROWSERS
from tests.student import START

CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"]
PATIENCE = 60_000  # milliseconds
expect.set_options(timeout=PATIENCE)


class Served:
    def __init__(self, student, *arguments):
        command = [*START, "ui", "--no-browser", *arguments, "--workspace", str(student.root)]
        self.process = subprocess.Popen(command, env=student.environment(), stdout=subprocess.PIPE, encoding="utf-8")
        self.address = self.process.stdout.readline().strip()
        self.origin, _, self.token = self.address.partition("/?token=")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


@contextmanager
def launched():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


def new_context(browser):
    context = browser.new_context(
        viewport={"width": 1280, "height": 720}, permissions=["clipboard-read", "clipboard-write"]
    )
    context.set_default_timeout(PATIENCE)
    return context


def click(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def go(page, tab):
    page.get_by_role("navigation", name="Étapes").get_by_role("link", name=tab).click()


def settled(page):
    """Wait until no job runs and every region is up to date."""
    page.wait_for_timeout(300)
    expect(page.locator(".working, [aria-busy], .loading")).to_have_count(0)
