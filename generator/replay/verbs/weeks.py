"""`work` and `rest`: who spends which weeks, at what, with which rolls."""

from generator.replay.actor import Actor
from generator.replay.doubt import Doubt
from generator.replay.records import Mention
from generator.replay.scene import Scene, verb
from generator.replay.stretch import Stretch
from generator.rules import notation
from generator.rules.risk import Task, WeekDice
from generator.source import limits
from generator.source.asides import public_line
from generator.source.durations import Duration, duration_in
from generator.source.events import Rest, SpendsWeeks, Work
from generator.source.problems import quoted
from generator.source.rolls import RollList
from generator.source.rulebook import check_risk


@verb(Work, touches=Doubt.WEEKS | Doubt.TIME)
def work(scene: Scene, event: Work) -> None:
    jobs = scene.table.book.jobs
    job = jobs.find(event.work.text)
    if job:
        task = Task(True, job.pay if event.pay is None else event.pay, event.risk or job.risk)
        _spend(scene, event, scene.mention(job, job.name, event.work.at), task, event.weeks)
    elif event.pay is not None and event.risk:
        _spend(scene, event, Mention(event.work.text), Task(True, event.pay, event.risk), event.weeks)
    else:
        scene.problems.unknown("job", event.work.text, event.work.at, jobs.names)
        scene.table.cast_doubt(scene.touches, scene.who)


@verb(Rest, touches=Doubt.WEEKS | Doubt.TIME)
def rest(scene: Scene, event: Rest) -> None:
    where, weeks = event.rest, event.weeks
    if (length := duration_in(told := public_line(where))) and _takes_length(scene, event, length):
        where, weeks = notation.upper_first(length.rest) if told == where else where, length.weeks
    activity = Mention("Rest" if where.lower() in ("", "true", "yes") else where)
    _spend(scene, event, activity, Task(risk=event.risk), weeks)


def _takes_length(scene: Scene, event: Rest, length: Duration) -> bool:
    """Whether words such as "2 months" say how long a rest lasts. `weeks` and `rolls` come before them."""
    given = event.weeks or max((len(rolls.weeks) for rolls in event.rolls), default=0)
    counted = f"this rest counts as {notation.counted(given or 1, 'week')}"
    if given and length.weeks not in (None, given):
        message = f"{counted}, by its {'weeks:' if event.weeks else 'rolls:'}, and not as {quoted(length.words)}"
        scene.problems.add("doubtful-value", event.at, message, "Make the two agree.")
    elif not given and length.weeks is None:
        message = f"{counted}: time passes in whole weeks, and {quoted(length.words)} doesn't plainly say how many"
        scene.problems.add("doubtful-value", event.at, message, "Add the length that you mean, as in weeks: 2")
    elif not given and length.weeks != 1:
        hint = f"Add weeks: {length.weeks}, and `tripsheet check` will show what else must change. Or add weeks: 1"
        return scene.table.corrects(event.at, f"{counted}, and not as {quoted(length.words)}", hint)
    return length.weeks == (given or 1) and not event.rolls


def _spend(scene: Scene, event: SpendsWeeks, activity: Mention, task: Task, length: int | None) -> None:
    lists = _lists(scene, event)
    sound = not event.risk or check_risk(event.risk, event.origin.at("risk"), scene.rules(scene.who[0]), scene.problems)
    if lists is None or not sound:
        scene.table.cast_doubt(scene.touches, scene.who)
        return
    longest = max((len(rolls.weeks) for rolls in lists.values()), default=0) or 1
    for actor in scene.who:
        rolls = lists.get(actor)
        weeks = length or (len(rolls.weeks) if rolls else 0) or longest
        if actor.clock + weeks - 1 > limits.WEEKS:
            message = (
                f"this takes the campaign to week {actor.clock + weeks - 1:,}, past the limit of {limits.WEEKS:,} weeks"
            )
            scene.problems.add("limit", event.at, message)
            scene.table.cast_doubt(Doubt.ALL, [actor])
            continue
        _check_unspent(scene, actor)
        Stretch(scene, event, actor, scene.rules(actor), activity, task, rolls, weeks).live()
        scene.table.week = max(scene.table.week, actor.clock)


def _lists(scene: Scene, event: SpendsWeeks) -> dict[Actor, RollList] | None:
    """Each character's rolls, or None if they can't be told."""
    lists: dict[Actor, RollList] = {}
    errors = scene.problems.errors_reported
    for rolls in event.rolls:
        if rolls.who is None:
            if scene.who[1:] and any(week.dice != WeekDice() for week in rolls.weeks):
                names = notation.listed(actor.name for actor in scene.who[:8])
                scene.problems.add("rolls-by-name", event.origin.at("rolls"), f"there is one list of rolls for {names}")
            lists = dict.fromkeys(scene.who, rolls)
        elif not (actor := scene.named(rolls.who)):
            continue
        elif actor in lists:
            scene.problems.add(
                "duplicate-key", rolls.who.at, f"{actor.name} already has rolls, on line {lists[actor].node.at.line}"
            )
        elif actor in scene.who:
            lists[actor] = rolls
        else:
            scene.problems.add(
                "wrong-who", rolls.who.at, f"{actor.name} has rolls here, but isn't in who:", "Add them to who:"
            )
            actor.doubt |= scene.touches
    faulty = "rolls" in event.origin.faulty and all(week.origin.sound for each in event.rolls for week in each.weeks)
    return None if faulty or scene.problems.errors_reported > errors else lists


def _check_unspent(scene: Scene, actor: Actor) -> None:
    if actor in scene.sitting.ahead:
        clock, where = scene.sitting.ahead.pop(actor)
        message = f"{actor.name} has already spent {notation.week_span(scene.sitting.week, clock - 1)}"
        hint = f"They were last spent at {where}. Give this entry week: {clock} or later, or leave week: out."
        scene.breach(actor, "week-spent", message, Doubt.TIME, hint)
