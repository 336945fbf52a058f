"""The machines, each above what the policy knows of it. A column shows one moment of one round."""

from dataclasses import replace

from PySide6.QtCore import QRectF, QSizeF

from gui.look.theme import arm_colour, blend, theme
from gui.play.columns import Columns
from gui.play.machine import HEIGHT, SLIM_WIDTH, WIDTH, MachineRow, outcome_of, record_of
from gui.stage.axes import of_some
from gui.stage.canvas import SMALL, StageCanvas, width_of
from gui.stage.marks import draw_marks
from gui.stage.shown import Shown, decision_of
from gui.widgets.canvas import CENTRE
from model.notation import counted, percent, short
from model.policies.pseudocode import Phase
from model.policies.reason import Coin

MOST_ARMS = 12
AXIS, COIN = 84, 230  # the room that each takes on the left


def draw(canvas: StageCanvas, area: QRectF, shown: Shown) -> None:
    frame, phase, bare = shown.run_frame, shown.phase, shown["marks"] == "none"
    now = decision_of(frame.run, frame.t) if frame.t else None
    human = frame.run.spec.policy.human
    # After the update, a pull stays on its machine only if it has just been seen to happen.
    fresh = phase is not Phase.UPDATE or human or frame.slow_motion or shown.since == frame.t - 1
    chosen = now.arm if now and fresh and phase is not Phase.SCORE else None
    idle = bare and not human and not frame.t  # just the machines, with no run to speak of
    if not idle:
        _draw_moment(canvas, area, shown)
    area = area.adjusted(0, 46, 0, 0)
    if shown["coin"] and not bare and (coin := (now or shown.outlook).reason.coin):
        tossed = chosen is not None and now is not None and not now.fixed
        if tossed or not frame.run.is_fixed(max(1, frame.t)):
            _draw_coin(
                canvas, QRectF(area.topLeft(), QSizeF(COIN - 30, area.height())), coin, tossed
            )
            area = area.adjusted(COIN, 0, 0, 0)
    count = frame.scenario.machines.arms
    first = max(0, min((chosen or 0) - MOST_ARMS // 2, count - MOST_ARMS))
    arms, left = range(first, min(count, first + MOST_ARMS)), area.left() + (0 if bare else AXIS)
    columns = Columns(arms, left, (area.right() - left) / len(arms))
    slim = columns.width < 165 or (area.height() < 620 and not bare)
    height = min(420 if bare else 184, columns.width * HEIGHT / (SLIM_WIDTH if slim else WIDTH))
    height = min(height, 130) if slim and not bare else height
    if bare:
        spare = max(0, area.height() - height - 190) / 2
        area = area.adjusted(0, 0.8 * spare, 0, -1.2 * spare)
    foot = area.top() + 14 + height
    # Once the policy has learnt from a pull, the picture is about the next, which is not chosen.
    if chosen is not None and (phase is not Phase.UPDATE or human):
        tint = blend(theme.colours.card, arm_colour(chosen), 0.12)
        at = columns.middle(chosen) - columns.width / 2
        canvas.box(QRectF(at, area.top(), columns.width, area.height()), tint, 22)
    row = MachineRow(canvas, QSizeF(columns.width, height), foot, slim)
    rewards, active = frame.scenario.machines.rewards, shown.outlook.reason.active
    names = {arm: frame.scenario.bandit.name(arm) for arm in arms}
    for arm, x in zip(arms, columns.middles, strict=True):
        paid = now and arm == chosen and phase >= Phase.PAY
        outcome = outcome_of(rewards, now.moment.reward, shown.spin) if now and paid else None
        if outcome and width_of(outcome.text, SMALL, True) > 76 * height / HEIGHT:
            outcome = replace(outcome, text=outcome.brief)
        name = _name(arm, names, 104 * height / HEIGHT)
        with canvas.part(f"arm {arm + 1}"):
            row.draw(x, arm, name, outcome, active is not None and not active[arm])
        machine = QRectF(x - 0.4 * height, foot - height, 0.85 * height, height)
        canvas.target(f"arm {arm + 1}", machine)
        if frame.awaits_you:
            box = QRectF(x - columns.width / 2, area.top(), columns.width, area.height())
            canvas.on_click(box, {"pull": arm})
    if not idle:
        _draw_records(canvas, foot + 56 if bare else area.bottom() - 30, columns, shown)
    if bare:
        _draw_means(canvas, foot + (60 if idle else 126), columns, shown)
    else:
        under = QRectF(area.left(), foot + 74, area.width(), area.bottom() - foot - 150)
        draw_marks(canvas, under, columns, shown)


def _name(arm: int, names: dict[int, str], room: float) -> str:
    """Where all start with “Price”, a narrow machine says “0.39”. Failing that, its number."""
    name = names[arm]
    first, _, rest = name.partition(" ")
    shared = all(each.startswith(f"{first} ") for each in names.values())
    fitting = (
        each for each in (name, rest if shared else name) if width_of(each, SMALL, True) <= room
    )
    return next(fitting, str(arm + 1))


def _draw_moment(canvas: StageCanvas, area: QRectF, shown: Shown) -> None:
    frame, scenario = shown.run_frame, shown.run_frame.scenario
    if frame.run.spec.policy.human:
        total = shown.outlook.tallies(False)[1].sum()
        when = (
            f"{counted(scenario.rounds - frame.t, 'pull')} left. Won so far: {frame.amount(total)}"
        )
    elif shown.phase is Phase.UPDATE:
        when = f"After round {frame.t:,}" if frame.t else "Before the first round"
    else:
        when = f"{'Before round' if shown.phase is Phase.SCORE else 'Round'} {frame.t:,}"
    if len(scenario.policies) > 1 and not frame.run.spec.policy.human:
        when = f"{scenario.labels[frame.followed]}, {when[0].lower()}{when[1:]}"
    if scenario.machines.contexts:
        when += f": {scenario.machines.contexts[shown.outlook.context]}"
    when += of_some(MOST_ARMS, scenario.machines.arms, "arms")
    canvas.text(area.left(), area.top() + 16, when, 30, bold=True, room=area.width())


def _draw_records(canvas: StageCanvas, y: float, columns: Columns, shown: Shown) -> None:
    frame = shown.run_frame
    rewards, now = frame.scenario.machines.rewards, shown.outlook
    if shown.spin < 0.95 and frame.t:  # the reels still turn
        now = decision_of(frame.run, frame.t)
    tallies = list(zip(*map(columns.of, now.tallies(False)), strict=True))
    wordings = (
        [record_of(rewards, pulls, total) for pulls, total in tallies],
        [counted(pulls, "pull") if pulls else "untried" for pulls, _ in tallies],
        [f"×{short(pulls)}" for pulls, _ in tallies],
        [f"{short(pulls / 1000, 2)}k" if pulls > 999 else short(pulls) for pulls, _ in tallies],
    )
    room, size = columns.width - 12, 40 if shown["marks"] == "none" else 32
    if frame.run.spec.policy.sees_all and (weights := shown.outlook.reason.weights) is not None:
        wordings = ([f"w = {short(weights[arm], 3)}" for arm in columns.arms], *wordings[1:])
    fits = (texts for texts in wordings if max(width_of(t, SMALL) for t in texts) <= room)
    texts = next(fits, wordings[-1])
    size = min(size, *(int(100 * room / width_of(text, 100)) for text in texts))
    for arm, x, text in zip(columns.arms, columns.middles, texts, strict=True):
        with canvas.part(f"arm {arm + 1}"):
            width = canvas.text(x, y, text, size, None, CENTRE, False, room)
        canvas.target(f"arm {arm + 1} record", QRectF(x - width / 2, y - 18, width, 36))


def _draw_means(canvas: StageCanvas, y: float, columns: Columns, shown: Shown) -> None:
    frame = shown.run_frame
    # “After round t” shows round t's means, and not those that the next round switches to.
    changing = frame.scenario.machines.changing and frame.decision
    means = (changing or shown.outlook).means
    if frame.is_table:
        return
    chances = frame.scenario.machines.rewards.binary and frame.run.spec.policy.human
    for arm, x in zip(columns.arms, columns.middles, strict=True):
        mean = percent(round(means[arm], 2)) if chances else short(round(means[arm], 2))
        text = "?" if frame.hidden else mean
        if columns.width > 190:
            text = f"{'chance' if chances else 'mean'} {text}"
        ink = theme.colours.muted if frame.hidden else theme.colours.accent
        with canvas.part(f"arm {arm + 1}"):
            width = canvas.text(x, y, text, 40, ink, CENTRE, True, columns.width - 12)
        canvas.target(f"arm {arm + 1} mean", QRectF(x - width / 2, y - 22, width, 44))
    if not frame.hidden and (best := int(means.argmax())) in columns.arms:
        canvas.target("best", canvas.targets[f"arm {best + 1} mean"])


def _draw_coin(canvas: StageCanvas, area: QRectF, coin: Coin, tossed: bool) -> None:
    colours, x, y = theme.colours, area.center().x(), area.top() + 112
    below = coin.value < coin.threshold
    face = colours.accent if tossed and below else "#e5a00d" if tossed else colours.border
    canvas.dot(x, y, 96, blend(face, "#000000", 0.18))
    canvas.dot(x, y, 84, face)
    word = (coin.below if below else coin.above) if tossed else "?"
    ink = colours.on_accent if tossed and below else "#1a2033" if tossed else colours.muted
    canvas.text(x, y, word, 38 if tossed else 64, ink, CENTRE, True, 156)
    canvas.target("coin", QRectF(x - 96, y - 96, 192, 192))
    chance = min(1, coin.threshold)
    for order, (name, share) in enumerate(((coin.below, chance), (coin.above, 1 - chance))):
        text = f"{name} {percent(round(share, 3))}"
        canvas.text(x, y + 136 + 42 * order, text, SMALL, colours.muted, CENTRE, room=COIN - 16)
