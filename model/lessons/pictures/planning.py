"""The pictures of the perfect player."""

from model.game import judging
from model.lessons.pictures.kind import PictureKind, Source, dial
from model.parameters import Flag, Number
from model.scenario import Scenario
from model.theory.exploring import MOST_LEFT, MOST_RECORD

_LEFT = dial("left", "Rounds left", "This one included.", 10, 1, MOST_LEFT, whole=True)
_RECORD = (
    dial("wins", "Wins", "Of arm 1. Arm 2 is untried.", 2, 0, MOST_RECORD, whole=True),
    dial("losses", "Losses", "Of arm 1.", 1, 0, MOST_RECORD, whole=True),
)
_ANSWER = Flag("answer", "Show the answer", "Off, it is left to be guessed.", True)
_LEADS = Flag("leads", "Leads", "With the answer, the lead for every number of rounds.", True)


def _unreviewable(scenario: Scenario) -> str:
    reason = judging.refusal(scenario)
    return reason and f"needs the perfect player, who {reason}"


WORTH = PictureKind(
    "worth",
    "What an arm with a record and an untried arm are each worth to the perfect player",
    Source.SETTINGS,
    (*_RECORD, _LEFT, _ANSWER, _LEADS),
    ("arm N", "arm N value", "crossing"),
    wide=True,
    live=("wins", "losses", "left"),
)
EXPLORING = PictureKind(
    "exploring",
    "For each record of one arm, whether the perfect player leaves it for an untried one",
    Source.SETTINGS,
    (_LEFT,),
    ("wins N losses N",),
    live=("left",),
)
GITTINS = PictureKind(
    "gittins",
    "The Gittins index of each record",
    Source.SETTINGS,
    (
        dial("discount", "Discount γ", "What a reward one round later is worth.", 0.9, 0, 0.99),
        _ANSWER,
    ),
    ("wins N losses N",),
    live=("discount",),
)
REVIEW = PictureKind(
    "review",
    "The perfect player's review of the followed player's game",
    Source.RUN,
    (Number("opened", "Pull", "The round that is opened.", low=1, whole=True, unset="costliest"),),
    wide=True,
    refusal=_unreviewable,
)
