"""The GM's commands that have no address of their own in the API."""

from typing import Annotated

from pydantic import Field

from engine.campaign.cycle import EndCampaign, RevealDice
from engine.campaign.decrees import Issue, Unschedule
from engine.campaign.narrative import AnswerNarrative
from engine.campaign.rulings import AcceptSuggestions, AnswerRequest, CallCheck, RequireCheck

AnyGmCommand = Annotated[
    AnswerRequest
    | AcceptSuggestions
    | AnswerNarrative
    | CallCheck
    | RequireCheck
    | Issue
    | Unschedule
    | RevealDice
    | EndCampaign,
    Field(discriminator="type"),
]
