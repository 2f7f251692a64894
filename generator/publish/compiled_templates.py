"""Keep Jinja's compiled templates in the build's cache: compiling them takes longer than using them."""

from jinja2 import BytecodeCache
from jinja2.bccache import Bucket

from generator.publish.cache import Cache


class CompiledTemplates(BytecodeCache):
    def __init__(self, cache: Cache) -> None:
        self.cache = cache

    def _key(self, bucket: Bucket) -> str:
        return self.cache.key("sandboxed" if bucket.environment.sandboxed else "template", bucket.key, bucket.checksum)

    def load_bytecode(self, bucket: Bucket) -> None:
        if code := self.cache.get(self._key(bucket), code=True):
            bucket.bytecode_from_string(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.cache.put(self._key(bucket), bucket.bytecode_to_string())
