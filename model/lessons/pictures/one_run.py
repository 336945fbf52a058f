"""The pictures of one run, at the step's round."""

from model.lessons.pictures.kind import PictureKind, Source
from model.parameters import Flag, Number, Option

PHASES = ("score", "choose", "pay", "update")
PHASE = Option("phase", "Moment", "How far the round has got.", "update", choices=PHASES)
LOW = Number("low", "Foot", "Where the vertical axis starts.", unset="to fit")
HIGH = Number("high", "Top", "How high the vertical axis goes, at least.", unset="to fit")

MACHINES = PictureKind(
    "machines",
    "The machines, each above what the policy knows of it",
    Source.RUN,
    (
        PHASE,
        Option(
            "marks",
            "Show",
            "What stands under each machine.",
            "own",
            choices=("own", "none", "estimates", "intervals", "gaps"),
        ),
        Flag("scores", "Scores", "Off, the bounds, draws or chances are left to be guessed.", True),
        Flag("coin", "Coin", "The coin of a policy that tosses one.", True),
        LOW,
        HIGH,
    ),
    ("arm N", "arm N top", "arm N estimate", "arm N mean", "arm N record", "best", "coin"),
    live=("marks",),
    labels={"own": "what the policy sees", "none": "machines alone", "intervals": "upper bounds"},
)
ROUNDS = PictureKind(
    "rounds",
    "A column for each round, and a row for each arm",
    Source.RUN,
    (
        Option(
            "cells",
            "Cells",
            "What the policy saw, a table's every reward, or the estimates before each pull.",
            "seen",
            choices=("seen", "all", "estimates"),
        ),
        Option(
            "totals",
            "Totals",
            "The running totals under the table. Each adds to the one before.",
            "none",
            choices=("none", "realised", "mean", "regret"),
        ),
        Flag("sums", "Sums", "Each row's sum, on the right.", False),
        Number("count", "Rounds", "How many columns.", 10, low=1, high=16, whole=True),
    ),
    ("round N", "arm N", "realised", "mean", "regret", "sums"),
    wide=True,
    live=("cells", "totals"),
    labels={"seen": "what it saw", "all": "all of a table", "estimates": "estimates Q"},
)
ENDING = PictureKind(
    "ending",
    "The machines turned over, and the followed player's score against the others",
    Source.RUN,
    wide=True,
)
PROGRESS = PictureKind(
    "progress",
    "Each policy's curve in this run",
    Source.RUN,
    (HIGH,),
    ("policy N",),
)
COINS = PictureKind(
    "coins",
    "Each policy's chance of exploring, up to the page's round",
    Source.RUN,
    targets=("policy N",),
)
CONTEXTS = PictureKind(
    "contexts",
    "A row for each context, and a column for each arm",
    Source.RUN,
    (
        PHASE,
        Option(
            "cells",
            "Cells",
            "Wins and pulls, the true means, the share of pulls, or the scores for this context.",
            "record",
            choices=("record", "means", "shares", "scores"),
        ),
    ),
    ("context N", "arm N", "context N arm N"),
    live=("cells",),
    refusal=lambda scenario: "" if scenario.machines.contexts else "needs named contexts",
)
