"""Work out whom an event is about."""

from generator.language.names import fold
from generator.replay.campaign_state import PARTY, CampaignState
from generator.replay.character_state import CharacterState
from generator.replay.event_state import EventState, Verb
from generator.replay.verbs.turnings import subject_of
from generator.rules.declaring import Doubt
from generator.source.schema.documents import EntryKeys
from generator.source.schema.events import Event, SpendsWeeks
from generator.source.schema.fields import Name


def names_in(campaign: CampaignState, entry: EntryKeys, event: Event) -> list[Name]:
    """Whom an event is about, as typed. Nobody means the party."""
    return campaign.split(event.who or subject_of(event, campaign) or entry.who)


def is_party(campaign: CampaignState, name: Name) -> bool:
    return fold(name.text) in PARTY and not campaign.find(name.text)


def choose(state: EventState, kind: Verb, names: list[Name]) -> None:
    """Work out who takes part."""
    campaign, event = state.campaign, state.event
    chosen: dict[CharacterState, None] = {}
    if not names or any(is_party(campaign, name) for name in names):
        state.by_name = False
        chosen = dict.fromkeys(campaign.party() if "active" in kind.takes else ())
        # Rolls for a player character who is out of the party are an act of theirs all the same.
        for rolls in event.rolls if isinstance(event, SpendsWeeks) else ():
            if (
                rolls.who
                and (character := campaign.find(rolls.who.text))
                and character.is_player
                and character not in chosen
            ):
                names = [*names, rolls.who]
    for name in names:
        if is_party(campaign, name) or not (character := state.named(name)):
            continue
        inherited = not event.who
        if character.status == "dead" and kind.skips_dead:
            continue
        if character.keys.stash and not kind.stashes:
            if not inherited or len(names) == 1:
                campaign.problems.add("wrong-who", event.at, f"{character.name} is a stash, which can't {event.verb}")
        elif inherited and names[1:] and character.status == "active" and "active" not in kind.takes:
            continue
        elif state.admits(character, event.at, kind.takes):
            chosen[character] = None
    state.who = list(chosen)


def report_nobody(state: EventState, kind: Verb, names: list[Name]) -> None:
    """With everyone dead, an event for the party is an act after death."""
    campaign, event = state.campaign, state.event
    meant = [character for name in names if (character := campaign.find(name.text))] or [
        a for a in campaign.characters if a.is_player
    ]
    dead = [character for character in meant if character.status == "dead"]
    if dead and "active" in kind.takes:
        state.admits(dead[-1], event.at)
        state.who = [dead[-1]]
    elif not any(character.doubt & Doubt.STATUS for character in campaign.characters):
        campaign.problems.add("wrong-who", event.at, f"there is no one here to {event.verb}")
        campaign.cast_doubt(state.touches)
