"""Mutated files give a result or a positioned problem, never a traceback. `make fuzz` runs these at length."""

import re
import shutil

from hypothesis import given
from hypothesis import strategies as st

from generator.build.bundled import bundled
from tests.edit.test_import import BLOCKS
from tests.folders import FIXTURES, Folder, tree

SAMPLE = {f"{top}/{name}": data for top in ("characters", "content") for name, data in tree(bundled(top)).items()}
FROZEN = tree(FIXTURES / "format-1")
SIGNS = "[ ] { } : , - # & * ! | > ' \" ( ) ? % @ ` \\ ~ = / . $ × ½ — ² ٣ é 0 1 -1 3 18 300 5200 999999999"
WORDS = "[] {} [[]] [a,[b]] {a:1} *a &a 1/0 0/0 1e9 -0.5 1,5 true false null auto rest party all Edda Finn Cart Turnip"
ODD = [
    *SIGNS.split(),
    *WORDS.split(),
    *[
        "[",
        "]",
        "{",
        "}",
        ":",
        ",",
        "-",
        "#",
        "&",
        "*",
        "!",
        "|",
        ">",
        "'",
        '"',
        "(",
        ")",
        "?",
        "%",
        "@",
        "`",
        "\\",
        "~",
        "=",
        "/",
        ".",
        "$",
        "×",
        "½",
        "—",
        "²",
        "٣",
        "é",
        "0",
        "1",
        "-1",
        "3",
        "18",
        "300",
        "5200",
        "999999999",
    ],
    *[
        "[]",
        "{}",
        "[[]]",
        "[a,[b]]",
        "{a:1}",
        "*a",
        "&a",
        "1/0",
        "0/0",
        "1e9",
        "-0.5",
        "1,5",
        "true",
        "false",
        "null",
        "auto",
        "rest",
        "party",
        "all",
        "Ana",
        "Edda",
        "Finn",
        "Cart",
        "Turnip",
    ],
    *[
        "",
        " ",
        "\t",
        "\n",
        "\r",
        "\x00",
        "\x1b",
        "\x85",
        "\u2028",
        "\ufeff",
        "\U0001f600",
        "---",
        "[[",
        "]]",
        "![](",
        "{name: X}",
    ],
]
TOKEN = re.compile(r"[\w$%/.'-]+|\S")


@st.composite
def mutated(draw, text):
    """A text with a few of its words, lines or letters changed."""
    random = draw(st.randoms(use_true_random=True))
    for _ in range(random.randint(1, 3)):
        tokens, lines = list(TOKEN.finditer(text)), text.split("\n")
        if not tokens:
            break
        token, line, other = random.choice(tokens), random.randrange(len(lines)), random.choice(lines)
        new = random.choice([random.choice(ODD), random.choice(tokens)[0]])
        key = lines[line].partition(":")[0]
        text = random.choice(
            [
                *[text[: token.start()] + new + text[token.end() :]] * 4,
                text[: token.start()] + new + text[token.start() :],
                text[: token.end()],
                *(
                    "\n".join([*lines[:line], *middle, *lines[line + 1 :]])
                    for middle in ([], [other, lines[line]], [f"{key}: {new}"])
                ),
                "\n".join([*lines[:line], f"{key}:{other.partition(':')[2]}", *lines[line + 1 :]]),
            ]
        )
    return text


@given(st.data())
def test_a_mutated_campaign(tmp_path_factory, data):
    files = data.draw(st.sampled_from([SAMPLE, FROZEN]))
    path = data.draw(st.sampled_from([name for name in files if name.endswith((".yaml", ".md"))]))
    text = data.draw(mutated(files[path].decode()))
    folder = Folder(tmp_path_factory.mktemp("fuzz")).write(files | {path: text})
    done = folder.run("build", "--no-pdf", "--jobs", 1, *data.draw(st.sampled_from([[], ["--gm"]])))
    assert done.status == 0 or re.search(r"^\S+:\d+:\d+: error\[[a-z-]+\]: ", done.err, re.MULTILINE), done.err
    assert (done.status == 0) == any(folder.root.glob("site*"))
    shutil.rmtree(folder.root)


@given(mutated(BLOCKS))
def test_a_mutated_stat_block(campaign, text):
    folder = campaign(ana=None)
    done = folder.run("import", "-", stdin=text.encode())
    assert done.status == 0 or re.search(r"^<stdin>:\d+:\d+: error\[", done.err, re.MULTILINE), done.err
    assert folder.run("check").status == 0
    shutil.rmtree(folder.root)
