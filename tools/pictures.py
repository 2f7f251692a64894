"""Remake the README's pictures from the built sample. Run it with `make pictures`."""

import shutil
import subprocess
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

SITE, PICTURES = Path("site").resolve(), Path("docs/pictures")


def save(data: bytes, name: str) -> None:
    framed = ImageOps.expand(Image.open(BytesIO(data)).convert("RGB"), 1, "#bbb")
    framed.save(PICTURES / name, optimize=True)


def main() -> None:
    command = ["pdftoppm", "-png", "-r", "100", "-singlefile", str(SITE / "characters/ilvane.pdf")]
    save(subprocess.run(command, capture_output=True, check=True).stdout, "sheet.png")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1000, "height": 1294})
        page.goto((SITE / "journal/01-caravan.html").as_uri())
        page.evaluate("document.fonts.ready")
        save(page.screenshot(), "page.png")


if __name__ == "__main__":
    main()
