"""A script that turns the SVG on its input into a PNG. It is given a side, a memory limit, a folder and fonts."""

import sys

import resvg_py

SERIF, SANS = "Alegreya", "Source Sans 3"

if __name__ == "__main__":
    side, memory, folder, *fonts = sys.argv[1:]
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        resource.setrlimit(resource.RLIMIT_AS, (hard if 0 <= hard < int(memory) else int(memory), hard))
    png = resvg_py.svg_to_bytes(
        svg_string=sys.stdin.buffer.read().decode(),
        width=int(side),
        height=int(side),
        dpi=96,
        resources_dir=folder,
        skip_system_fonts=True,
        font_files=fonts,
        font_family=SERIF,
        serif_family=SERIF,
        cursive_family=SERIF,
        fantasy_family=SERIF,
        sans_serif_family=SANS,
        monospace_family=SANS,
    )
    sys.stdout.buffer.write(png)
