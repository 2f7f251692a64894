"""A seeded vault, with folders, aliases and tags, and some notes hidden."""

from random import Random

_FOLDERS = (
    *("People/Nobles", "People/Guild of Salt", "People", "Places/Towns/Entempect", "Places/Wilds"),
    *("Lore", "Factions", "Things", "Plots"),
)
_TAGS = ("npc", "npc/ally", "npc/foe/undead", "place", "place/inn", "rumour", "magic", "river", "trade", "war")
_WORDS = "road ford toll wolf bell winter mule lantern ledger river reed stone market gate the a of and to in"


def vault(count):
    random = Random(1)

    def words(number):
        return " ".join(random.choices(_WORDS.split(), k=number)).capitalize()

    files = {"content/campaign.yaml": "title: The Salt Marches\ngm_folders: [Plots]"}
    for number in range(count):
        keys = f"created: {{{{date}}}}\ntags: [{', '.join(random.sample(_TAGS, 2))}]\naliases: [{words(2)}]"
        text = "\n\n".join(f"{sign} {words(3)}\n\n{words(45)}." for sign in ("##", "###", "##", "##"))
        path = f"content/{_FOLDERS[number % len(_FOLDERS)]}/{words(2)} {number}.md"
        files[path] = f"---\n{keys}\ndraft: {number % 23 == 22}\n---\n{words(30)}.\n\n{text}"
    files["content/People/Nobles/Baron Vell.md"] = (
        "---\naliases: [The Grey Heron, Old Vell]\ntags: [npc/foe, heraldry]\n---\n"
        f"{words(40)}. %% #traitor %%\n\n"
        f"## Youth\n\n{words(60)}.\n\n### At sea\n\n{words(50)}.\n\n## Rule\n\n{words(60)}."
    )
    files["content/journal/Session 1.md"] = f"---\ntags: war\n---\n## One\n{words(40)}\n## Two\nB\n## Three\nC"
    return files
