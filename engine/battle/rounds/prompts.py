"""Nudges for the GM, which never stop play (B16)."""

from typing import Literal

from engine.battle.base import BattleCommand
from engine.battle.context import Field, Fight
from engine.core.record import replace
from engine.core.refusal import Unknown
from engine.core.values import Id
from engine.core.wording import counted
from engine.model.battle.state import SIDES, Prompt, Status
from engine.model.play import Event

LOST: tuple[Status, ...] = ("destroyed", "shattered", "prisoner", "fled")


class Prompted(Event):
    type: Literal["prompt"] = "prompt"
    rule: str = "B16"
    prompt: Id


def prompt(fight: Fight, id: Id, text: str) -> None:
    fight.update(replace(fight.battle, prompts=fight.battle.prompts | {id: Prompt(text=text)}))
    fight.tell_gm(Prompted(text=text, prompt=id))


def review_losses(fight: Fight) -> None:
    for side in SIDES:
        statuses = [it.status for it in fight.battle.roster.values() if it.side == side]
        lost = sum(map(statuses.count, LOST))
        if lost and lost * 2 >= len(statuses) and f"losses:{side}" not in fight.battle.prompts:
            text = f"{fight.side_name(side)} lost {lost} of {counted(len(statuses), 'unit')}."
            prompt(fight, f"losses:{side}", f"{text} Does the army rout?")


def review_quiet(fight: Fight) -> None:
    """At the end of a round."""
    quiet = fight.battle.round - fight.battle.last_damage_in
    if quiet and quiet % fight.rules.quiet_rounds == 0:
        text = f"{counted(quiet, 'round')} passed without damage. Is it time for a ceasefire?"
        prompt(fight, "quiet", text)


class DismissPrompt(BattleCommand):
    """The GM has weighed a prompt, and plays on."""

    rule = "B16"
    type: Literal["dismiss_prompt"] = "dismiss_prompt"
    prompt: Id

    def check(self, field: Field) -> None:
        if self.prompt not in field.battle.prompts:
            raise Unknown("unknown_prompt", "There is no such prompt.")

    def apply(self, fight: Fight) -> None:
        prompts = fight.battle.prompts
        dismissed = replace(prompts[self.prompt], dismissed=True)
        fight.update(replace(fight.battle, prompts=prompts | {self.prompt: dismissed}))
