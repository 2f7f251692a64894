"""Secrets written in the middle of a text."""

import re

_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)


def public_markdown(text: str) -> str:
    """Markdown without what only the GM may read."""
    return _COMMENT.sub("", text)


def public_line(text: str) -> str:
    """A name, a title or a note without its comments."""
    return " ".join(_COMMENT.sub("", text).split()) if "%%" in text or "<!--" in text else text
