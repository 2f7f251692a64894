"""The characters as they are now."""

from generator.language import notation
from generator.language.public_text import public_line
from generator.replay.records import PlayedCharacter
from generator.serve.desk.calls import call
from generator.serve.desk.state import Desk, Json


def card(character: PlayedCharacter) -> Json:
    figure, stash = character.figure, character.role == "stash"
    about = ["A stash" if stash else figure.race.name + " wizard" * (figure.calling == "wizard")]
    about += [f"played by {character.player}"] * bool(character.player)
    about += [{"waiting": "not yet joined"}.get(character.status, character.status)] * (character.status != "active")
    means = [notation.money(character.money)]
    means += [f"{character.ep:,} {character.rules.rule_set.unit}"] * (character.role == "player")
    means += [f"{notation.counted(character.wounds.hits, 'hit')} taken"] * bool(character.wounds.hits)
    return {
        "name": public_line(character.who.name),
        "path": character.home.path,
        "address": character.home.address,
        "role": character.role,
        "status": character.status,
        "gm_only": character.gm_only,
        "about": ", ".join(about),
        "scores": "" if stash else f"ST {figure.st} · DX {figure.dx} · IQ {figure.iq}",
        "means": " · ".join(means),
    }


@call("characters")
def characters(desk: Desk) -> list[Json]:
    return list(map(card, desk.loaded().chronicle.characters))
