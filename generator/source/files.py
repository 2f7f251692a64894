"""Find a campaign's files, and read nothing outside it."""

import os
import posixpath
import re
import stat
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from generator.rules.names import natural_order
from generator.source import copies, limits
from generator.source.problems import Misread, Position, Problems, UsageError

YAML = (".yaml", ".yml")
MARKDOWN = (".md", ".markdown")
MANIFEST = ".tripsheet-manifest"
SOURCE_FOLDERS = ("characters", "content", "templates")
_LEFTOVER = re.compile(r"^[.#]|^~\$|~$")
# The reparse tag of a junction, which is a link to a folder on Windows.
_JUNCTION = 0xA0000003
_IN_THE_CLOUD = re.compile(r"\.(.+)\.icloud")
_DISGUISED = re.compile(r"\.(ya?ml|md)\.(txt|rtf|docx?)$", re.IGNORECASE)


@dataclass(frozen=True)
class File:
    """`path` is from the campaign's folder, with forward slashes."""

    path: str
    data: bytes

    @property
    def stem(self) -> str:
        return posixpath.splitext(posixpath.basename(self.path))[0]

    @property
    def is_markdown(self) -> bool:
        return self.path.lower().endswith(MARKDOWN)


@dataclass
class Files:
    """All that a campaign's sources held at one moment. `skipped` are those that couldn't be read."""

    root: Path
    settings: File | None = None
    characters: list[File] = field(default_factory=list)
    journal: list[File] = field(default_factory=list)
    pages: list[File] = field(default_factory=list)
    templates: list[File] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    problems: Problems = field(default_factory=Problems)

    def __iter__(self) -> Iterator[File]:
        yield from filter(None, [self.settings, *self.characters, *self.journal, *self.pages, *self.templates])


def find_campaign(start: Path, search_upward: bool) -> Path:
    start = start.resolve()
    for folder in (start, *start.parents) if search_upward else (start,):
        # A built site has a characters folder too.
        built = os.path.exists(folder / MANIFEST)
        if not built and any(source_folder(folder, name).is_dir() for name in ("characters", "content")):
            return folder
    raise UsageError(
        f"there is no campaign {'at or above' if search_upward else 'in'} {start}: a campaign is a folder that "
        "holds characters/ or content/. Start one with `tripsheet new DIR`, or name one with -C DIR."
    )


def source_folder(root: Path, name: str) -> Path:
    """The folder `name` under `root`, in whichever letter case it was made."""
    try:
        return root / min((each for each in os.listdir(root) if each.lower() == name), key=name.__ne__, default=name)
    except OSError:
        return root / name


def is_link(path: str | Path) -> bool:
    """Whether it is a symbolic link or a junction."""
    try:
        status = os.lstat(path)
    except (OSError, ValueError):
        return False
    return stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _JUNCTION


def read_files(root: Path) -> Files:
    files = Files(root)
    for top in SOURCE_FOLDERS:
        folder = source_folder(root, top)
        if os.path.lexists(folder):
            for path, linked in _walk(files, folder.name, is_link(folder)):
                _take(files, top, path, linked)
    _sift_copies(files)
    return files


def _walk(files: Files, folder: str, linked: bool) -> Iterator[tuple[str, bool]]:
    if linked:
        message = "this folder is a link, and Tripsheet doesn't follow links to folders"
        _skip(files, folder, Misread("outside-campaign", message))
        return
    if folder.count("/") > limits.NESTING:
        _skip(files, folder, Misread("limit", f"folders are nested more than {limits.NESTING} deep"))
        return
    try:
        with os.scandir(files.root / folder) as listing:
            found = sorted(listing, key=lambda each: (natural_order(posixpath.splitext(each.name)[0]), each.name))
    except OSError as error:
        _skip(files, folder, Misread("unreadable-file", f"this folder can't be read: {error.strerror}"))
        return
    names = {each.name for each in found}
    for each in found:
        path = f"{folder}/{each.name}"
        if (absent := _IN_THE_CLOUD.fullmatch(each.name)) and absent[1] not in names:
            _report_absent(files, f"{folder}/{absent[1]}")
        if _LEFTOVER.search(each.name):
            continue
        is_file = each.name.lower().endswith(YAML + MARKDOWN) or not os.path.isdir(each.path)
        original = copies.before_conflict(each.name, not is_file)
        if original and (not is_file or _is_source(path)) and _passes_over(files, path, original, original in names):
            continue
        if is_file:
            yield path, each.is_symlink()
        else:
            yield from _walk(files, path, is_link(each.path))


def _is_source(path: str) -> bool:
    return path.lower().endswith(YAML + MARKDOWN) or path.lower().startswith("templates/")


def _report_absent(files: Files, path: str) -> None:
    if (_is_source(path) or not posixpath.splitext(path)[1]) and not _LEFTOVER.search(posixpath.basename(path)):
        hint = "In the Finder, choose Download Now or Keep Downloaded for the campaign's folder."
        files.problems.add("ignored-file", Position(path), "this is only in iCloud, so it is not read", hint)


def _passes_over(files: Files, path: str, original: str, beside: bool) -> bool:
    """Report a conflicted copy. The only version of a character or an entry is still read, since others need it."""
    needed = not beside and path.lower().startswith(("characters/", "content/journal/"))
    message = f"this is a conflicted copy of {original}, " + ("read in its place" if needed else "so it is not read")
    files.problems.add(
        "copied-file", Position(path), message, "" if beside else f"Rename it to {original}, or delete it."
    )
    return not needed


def _sift_copies(files: Files) -> None:
    """A twin such as "loot 2.yaml" may be meant, so it is left out only if it would give away a secret."""
    by_path = {file.path: file for file in files}
    for shelf in (files.characters, files.journal, files.pages):
        shelf[:] = [file for file in shelf if not _gives_away(files, file, by_path, shelf is files.characters)]


def _gives_away(files: Files, file: File, by_path: dict[str, File], character: bool) -> bool:
    for path, called_a_copy in copies.originals(file.path):
        likeness = copies.likeness(file.data, by_path[path].data, character) if path in by_path else "other"
        if likeness == "less hidden":
            message = f"this looks like an old copy of {path} that hides less, so it is not read"
            files.problems.add("copied-file", Position(file.path), message, "Delete it, or give it a name of its own.")
            return True
        if likeness == "same" or (likeness == "alike" and called_a_copy):
            message = f"this is {'the same as' if likeness == 'same' else 'much like'} {path}, and both are read"
            hint = "Delete it, or give it a name of its own if you mean to have both."
            files.problems.add("copied-file", Position(file.path), message, hint)
    return False


def _take(files: Files, top: str, path: str, linked: bool) -> None:
    inner = path.partition("/")[2].lower()
    shelf: list[File] | None
    if top == "templates":
        if inner.endswith(YAML + MARKDOWN):
            return None
        shelf = files.templates
    elif _DISGUISED.search(inner):
        hint = f"Rename it to {posixpath.basename(path).rpartition('.')[0]}, saved as plain text."
        return files.problems.add("ignored-file", Position(path), "this file is not read, because of its ending", hint)
    elif top == "characters" and inner.endswith(YAML):
        shelf = files.characters
    elif top == "characters" or not inner.endswith(YAML + MARKDOWN):
        return None
    elif inner.startswith("journal/"):
        shelf = files.journal
    elif inner.endswith(MARKDOWN):
        shelf = files.pages
    elif posixpath.splitext(inner)[0] != "campaign":
        hint = "YAML belongs in content/campaign.yaml, content/journal/ or characters/."
        return files.problems.add("ignored-file", Position(path), "this file is not read", hint)
    elif files.settings:
        return files.problems.add("path-clash", Position(path), f"{path} and {files.settings.path} are both settings")
    else:
        shelf = None
    try:
        if linked:
            _check_link(files.root, path)
        file = File(
            path,
            read_bytes(
                f"{files.root}/{path}", limits.ATTACHMENT_BYTES if shelf is files.templates else limits.FILE_BYTES
            ),
        )
    except Misread as fault:
        return _skip(files, path, fault)
    if shelf is None:
        files.settings = file
    else:
        shelf.append(file)
    return None


def _skip(files: Files, path: str, fault: Misread) -> None:
    files.skipped.append(path)
    files.problems.misread(fault, Position(path))


def _check_link(root: Path, path: str) -> None:
    """A link may lead only to a file of its own kind, or a page could publish a character's secrets."""
    target = Path(os.path.realpath(root / path))
    if not target.is_relative_to(root):
        raise Misread("outside-campaign", "this file is a link that leads out of the campaign")
    if target.suffix.lower() != Path(path).suffix.lower() or _is_private(root, target):
        raise Misread("outside-campaign", "this file is a link to a file of another kind")


def _is_private(root: Path, target: Path) -> bool:
    """Hidden folders hold caches and history, and built sites may hold the GM's secrets."""
    inner = target.relative_to(root)
    folders = inner.parents[:-1]
    return any(part.startswith(".") for part in inner.parts) or any((root / f / MANIFEST).exists() for f in folders)


def read_bytes(path: str, most: int) -> bytes:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
            raise Misread("unreadable-file", f"this is {kind}, not a file")
        if status.st_size > most:
            raise Misread(
                "limit", f"the file is larger than the limit of {most // 2**20} MB", "Split it into smaller files."
            )
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError as error:
        raise Misread("unreadable-file", f"the file can't be read: {error.strerror}") from None


def locate(root: Path, home: str, target: str) -> str | None:
    """The path in the campaign of a file that a text in the folder `home` refers to, or None if there is none.

    Raises `Misread` for a file that must not be published. A path that starts with a slash starts in content/.
    """
    target = target.replace("\\", "/")
    start = source_folder(root, "content").name if target.startswith("/") else home
    path = posixpath.normpath(posixpath.join(start, target.lstrip("/")))
    if path.split("/")[0] == ".." or re.match(r"[A-Za-z][\w+.-]*:|//", target):
        raise Misread("outside-campaign", "it lies outside the campaign's folder")
    found = root
    for part in path.split("/"):
        found /= _spelled(found, part)
        real = Path(os.path.realpath(found)) if is_link(found) else found
        if not real.is_relative_to(root):
            raise Misread("outside-campaign", "it is a link that leads out of the campaign's folder")
        if real != found and real.suffix.lower() != found.suffix.lower():
            raise Misread("outside-campaign", "it is a link to a file of another kind")
        found = real
    if not os.path.isfile(found):
        return None
    if _is_private(root, found):
        raise Misread("outside-campaign", "it lies in a hidden folder or in a built site")
    return found.relative_to(root).as_posix()


def _spelled(folder: Path, name: str) -> str:
    """`name` as the folder spells it: a path typed on Windows or a Mac may differ in case or accents."""
    if os.path.lexists(folder / name):
        return name
    wanted = unicodedata.normalize("NFC", name).casefold()
    try:
        return min(
            (n for n in os.listdir(folder) if unicodedata.normalize("NFC", n).casefold() == wanted), default=name
        )
    except (OSError, ValueError):
        return name
