"""Hold a build's results without filling the memory."""

import threading
import weakref
from collections.abc import Iterator, MutableMapping
from io import SEEK_END
from tempfile import SpooledTemporaryFile

_IN_MEMORY = 4 * 2**20


class Spool(MutableMapping[str, bytes]):
    """Past a small size, the values lie in a temporary file that has no name, and that goes with the spool."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._places: dict[str, tuple[int, int]] = {}
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)

    def __getitem__(self, key: str) -> bytes:
        start, size = self._places[key]
        with self._lock:
            self._file.seek(start)
            return self._file.read(size)

    def __setitem__(self, key: str, value: bytes) -> None:
        with self._lock:
            start = self._file.seek(0, SEEK_END)
            self._places[key] = start, self._file.write(value)

    def __delitem__(self, key: str) -> None:
        del self._places[key]

    def __contains__(self, key: object) -> bool:
        return key in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
