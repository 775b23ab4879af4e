"""The GM's answers to narrative orders (C6)."""

from typing import Annotated, Literal

from pydantic import Field

from engine.campaign.base import CampaignCommand
from engine.campaign.context import Happened, Theatre, editing_war
from engine.campaign.gm.scheduled_edits import after_edit, enact
from engine.campaign.orders.narrative import sender_of
from engine.core.actor import audience_of
from engine.core.record import replace, without
from engine.core.values import Id, Words
from engine.model.campaign.edits import Decree, Edits
from engine.model.play import Play


class AnswerNarrative(CampaignCommand):
    """Give one answer to one or more narrative orders. Unanswered orders carry over."""

    tag = "AnswerNarrative"
    rule = "C6"
    heavy = True
    type: Literal["answer_narrative"] = "answer_narrative"
    orders: Annotated[tuple[Id, ...], Field(min_length=1, max_length=1000)]
    text: Words
    edits: Edits = ()

    def check_known(self, theatre: Theatre) -> None:
        for order_id in self.orders:
            sender_of(theatre.campaign, order_id)

    def apply(self, play: Play) -> None:
        with editing_war(play) as war:
            for order_id in dict.fromkeys(self.orders):
                faction = sender_of(war.campaign, order_id)
                plans = war.plans(faction)
                text = f"“{plans.narrative[order_id].text}” The answer: {self.text}"
                event = Happened(type="news", rule="C6", text=text, faction=faction)
                war.tell_news(event, [audience_of(faction)])
                if war.campaign.holds_results:
                    answered = (*war.campaign.answered, order_id)
                    war.campaign = replace(war.campaign, answered=answered)
                else:
                    waiting = without(plans.narrative, order_id)
                    war.put_plans(faction, replace(plans, narrative=waiting))
        if self.edits:
            enact(play, Decree(edits=self.edits))
            after_edit(play)
