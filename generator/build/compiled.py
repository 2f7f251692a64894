"""Keep Jinja's compiled templates in the build's cache: compiling them takes longer than using them."""

from pathlib import Path

from jinja2 import BytecodeCache
from jinja2.bccache import Bucket

from generator.build.bundled import theme_files
from generator.build.cache import Cache
from generator.render.theme import Templates, Theme


class CompiledTemplates(BytecodeCache):
    def __init__(self, cache: Cache) -> None:
        self.cache = cache

    def _key(self, bucket: Bucket) -> str:
        return self.cache.key("template", bucket.key, bucket.checksum)

    def load_bytecode(self, bucket: Bucket) -> None:
        if code := self.cache.get(self._key(bucket), code=True):
            bucket.bytecode_from_string(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.cache.put(self._key(bucket), bucket.bytecode_to_string())


def compile_for_screen(root: Path) -> dict[str, bytes]:
    """The cache entries of the built-in templates that the website uses."""
    cache, files = Cache(root, fresh=True), theme_files()
    templates = Templates(Theme(files, {}), CompiledTemplates(cache), {})
    for name in files:
        if name.endswith(".html") and not name.startswith("print/"):
            templates.environment.get_template(name)
    return cache.unsaved()
