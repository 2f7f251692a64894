"""Debian's Firefox and WebKit, which Playwright can't drive, each through its own maker's driver."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

_PATIENCE = 30


def _program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"This test needs {names[0]}: run `make test`."
    return path


class Window:
    """Real clicks and keys. The two drivers differ only in how they open an address and run a script."""

    def __init__(self, driver, go, run):
        self.driver, self.go, self.run = driver, go, run

    def _all(self, xpath):
        return WebDriverWait(self.driver, _PATIENCE, 0.05).until(
            lambda _: self.driver.find_elements("xpath", xpath), xpath
        )

    def _reach(self, xpath):
        element = self._all(xpath)[0]
        self.run("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element)
        return element

    def click(self, xpath):
        self._reach(xpath).click()

    def press(self, *names):
        for name in names:
            self.click(f'//button[@aria-label="{name}" or normalize-space()="{name}" or span/b="{name}"]')

    def type(self, xpath, text):
        self._reach(xpath).send_keys(text)

    def choose(self, name, label):
        self.type(f'//select[@aria-label="{name}"]', label)

    def shows(self, text):
        self._all(f'//main[contains(normalize-space(), "{text}")]')

    def text(self, selector):
        return " ".join(self.run("return document.querySelector(arguments[0]).innerText", selector).split())

    def copy(self, name):
        """Press the button, and paste what it copied."""
        self.press(name)
        self.shows("Copied.")
        self.run("document.body.append(Object.assign(document.createElement('textarea'), {id: 'pasted'}))")
        self.type("//*[@id='pasted']", Keys.CONTROL + "v")
        return WebDriverWait(self.driver, _PATIENCE, 0.05).until(
            lambda _: self.run("return document.getElementById('pasted').value")
        )


@contextmanager
def firefox(scratch):
    program = _program("firefox-esr", "firefox")
    driver = Marionette(bin=program, headless=True, port=0, workspace=str(scratch), gecko_log=str(scratch / "log"))
    try:
        driver.start_session()
        yield Window(driver, driver.navigate, lambda script, *given: driver.execute_script(script, given, sandbox=None))
    finally:
        driver.cleanup()


@contextmanager
def _screen():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number once it is ready."""
    command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def webkit(scratch):
    with _screen() as display:
        homes = {f"XDG_{each}_HOME": str(scratch) for each in ("CACHE", "CONFIG", "DATA")}
        environment = {**os.environ, **homes, "DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service) as driver:
            yield Window(driver, driver.get, driver.execute_script)
