"""A student with a touch screen: taps, and the keys of an on-screen keyboard. No shortcut."""

import web_browser as web

from blackjack.words import catalogue


class Tablet:
    def __init__(self, page, language="en"):
        self.page, self.words = page, catalogue(language).gettext

    def button(self, english, place=None):
        place = place or self.page.locator("#site-bar")
        return place.get_by_role("button", name=self.words(english), exact=True)

    def press(self, english, place=None):
        self.button(english, place).tap()

    @property
    def status(self):
        return self.page.locator("#site-status")

    @property
    def active(self):
        return self._cell(self.page.evaluate(f"{web.NOTEBOOK}.activeCellIndex"))

    def cell(self, start):
        """The first cell whose text starts like this."""
        sources = web.sources(self.page)
        return self._cell(next(n for n, source in enumerate(sources) if source.startswith(start)))

    def _cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def tap_in(self, cell):
        """Right of the last line, so that the cursor is at the end."""
        line = cell.locator(".jp-InputArea .cm-line").last
        cell.locator(".jp-InputArea").scroll_into_view_if_needed()
        line.tap(position={"x": line.bounding_box()["width"] - 8, "y": 8})

    def write(self, cell, code, delete=""):
        """Deletes that text from the cell's end, and types the code there."""
        self.tap_in(cell)
        for _ in delete:
            self.page.keyboard.press("Backspace")
        self.page.keyboard.insert_text(code)

    def add_cell(self, code):
        self.press("+ Add a cell")
        self.page.wait_for_selector(".jp-mod-active .cm-focused .cm-line:only-child:has(> br)")
        self.page.keyboard.insert_text(code)
        return self.active

    def run(self, cell=None, wait=True):
        """Runs this cell or the active one, and returns its output."""
        if cell:
            self.tap_in(cell)
        cell = self.active
        self.press("▶ Run")
        if wait:
            self.wait()
        return cell.locator(".jp-Cell-outputArea")

    def catch_up(self):
        self.press("Catch up")
        self.wait()

    def wait(self):
        """Until Python has nothing to do, or waits for an answer."""
        self.page.wait_for_selector("#site-bar:not(.site-busy)")
