"""`serve` and `desk`."""

import sys
import threading
import time
from argparse import Namespace
from contextlib import suppress

from generator.cli.terminal import campaign_root, report, say


def serve(call: Namespace) -> None:
    from generator.serve.preview import Preview, State
    from generator.serve.server import HOST, Server

    def tell(state: State) -> None:
        report(state.all_problems, failed=state.broken)
        if not state.broken:
            say(f"Built at {time.strftime('%H:%M:%S')}.", sys.stderr)
            if state.all_moved:
                say("\n  ".join(["Changed since the build before:", *state.all_moved]), sys.stderr)

    preview = Preview(campaign_root(call), call.gm)
    with Server(preview, call.port) as server:
        tell(preview.refresh())
        threading.Thread(target=server.serve_forever, daemon=True).start()
        say(f"Open http://{HOST}:{server.server_port}/ in your browser. Ctrl-C stops the preview.")
        with suppress(KeyboardInterrupt):
            preview.follow(threading.Event(), tell)
        server.shutdown()
