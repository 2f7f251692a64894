"""Start a campaign in the desk's empty folder."""

from generator.edit.starting import start_campaign
from generator.serve.desk.calls import call
from generator.serve.desk.state import Desk


@call("start")
def start(desk: Desk, title: str = "", rules: str | None = None, sample: bool = False) -> None:
    start_campaign(desk.root, sample, rules, title.strip(), examples=False)
    desk.changed()
