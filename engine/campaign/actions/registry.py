"""Every action's rule, by the `type` that an order gives it."""

from typing import Any

from engine.campaign.actions.build import Build
from engine.campaign.actions.fighting import Attack, DigIn, Entrench, Ready
from engine.campaign.actions.recovery import Rally, Recover, Transfer
from engine.campaign.actions.rule import ActionRule
from engine.campaign.actions.scouting import Hide, Recon
from engine.campaign.actions.special import Special

ACTIONS: dict[str, ActionRule[Any]] = {
    "attack": Attack(),
    "dig_in": DigIn(),
    "entrench": Entrench(),
    "recon": Recon(),
    "hide": Hide(),
    "build": Build(),
    "ready_action": Ready(),
    "recover": Recover(),
    "transfer": Transfer(),
    "rally": Rally(),
    "special": Special(),
}
