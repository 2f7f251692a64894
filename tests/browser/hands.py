"""Two ways to work a page: by taps, and by the keyboard alone."""

from axe_playwright_python.sync_playwright import Axe

_MOST_TABS = 400


def violations(page):
    found = Axe().run(page).response["violations"]
    return [(each["id"], [node["html"][:120] for node in each["nodes"][:3]]) for each in found]


class Thumb:
    def press(self, control):
        control.tap()

    def type(self, control, text):
        control.tap()
        control.fill(text)

    def choose(self, control, label):
        control.select_option(label=label)


class Keys:
    def _reach(self, control):
        """Tab to it, forwards or backwards."""
        element, keyboard = control.element_handle(), control.page.keyboard
        for _ in range(_MOST_TABS):
            place = element.evaluate(
                "e => e === document.activeElement ? 0 : document.activeElement.compareDocumentPosition(e)"
            )
            if not place:
                return keyboard
            keyboard.press("Tab" if place & 4 else "Shift+Tab")
        raise AssertionError(f"Tab never reaches {control}")

    def press(self, control):
        self._reach(control).press("Space")

    def type(self, control, text):
        keyboard = self._reach(control)
        keyboard.press("ControlOrMeta+a")
        keyboard.type(text)

    def choose(self, control, label):
        self._reach(control).type(label.partition(" ")[0])
