"""The commands that act on whichever workbench is on show."""

from collections.abc import Callable
from functools import partial

from gui.plots.measures import on_offer
from gui.widgets.actions import Command
from gui.workbench.workbench import Workbench


def workbench_commands(
    bench: Callable[[], Workbench], shown: Callable[[], bool], paste: Callable[[], object]
) -> list[Command]:
    """`shown` is false while a lesson has something else in the workbench's place."""

    def playing() -> bool:
        return shown() and not bench().comparing

    def comparing() -> bool:
        return shown() and bench().comparing

    def has_means() -> bool:
        return shown() and bench().document.scenario.machines.known

    def run(
        text: str,
        keys: str,
        act: Callable[[Workbench], object],
        menu: str = "Run",
        group: bool = False,
        checked: Callable[[Workbench], bool] | None = None,
        when: Callable[[], bool] = playing,
    ) -> Command:
        state = (lambda: checked(bench())) if checked else None
        return Command(menu, text, keys, lambda: act(bench()), state, when, group)

    anywhere = partial(run, when=shown)
    go_to, speed = partial(run, menu="Run/Go to"), partial(run, menu="Run/Speed")
    compare = partial(run, menu="Compare", when=comparing)
    plot, open_run = (partial(compare, menu=f"Compare/{name}") for name in ("Plot", "Open a run"))

    def next_plot(b: Workbench) -> None:
        plots = [*on_offer(b.document.scenario, b.comparing), *(["sweep"] if b.comparing else [])]
        now = b.document.scene.plot if b.document.scene.plot in plots else plots[0]
        b.play.show_code(False)
        b.document.view(plot=plots[(plots.index(now) + 1) % len(plots)])

    def follow(b: Workbench, by: int) -> None:
        b.run_actions.follow(b.document.scene.policy + by)

    def remove_policy(b: Workbench) -> None:
        b.run_actions.remove_policy(b.document.scene.policy)

    def pull(arm: int, b: Workbench) -> None:
        if b.play.shows_history and not b.run_actions.humans:
            b.play.history.editor.begin_typing(arm)
        else:
            b.run_actions.pull(arm)

    def force(arm: int, b: Workbench) -> None:
        b.run_actions.force_arm(arm)

    def switch(text: str, keys: str, name: str) -> Command:
        return plot(
            text,
            keys,
            lambda b: b.compare.controller.toggle(name),
            checked=lambda b: getattr(b.document.scene, name),
        )

    def open_ranked(rank: float, b: Workbench) -> None:
        b.compare.controller.open_ranked(rank)

    digits = list(enumerate("1234567890"))
    return [
        run(
            "Undo",
            "Ctrl+Z",
            lambda b: b.document.undo(),
            "Edit",
            when=lambda: shown() and bool(bench().document.undoable),
        ),
        run(
            "Redo",
            "Ctrl+Shift+Z Ctrl+Y",
            lambda b: b.document.redo(),
            "Edit",
            when=lambda: shown() and bool(bench().document.redoable),
        ),
        run("Copy rounds", "Ctrl+C", lambda b: b.play.copy_rounds(), "Edit", True),
        Command("Edit", "Paste rounds or data", "Ctrl+V", paste),
        run(
            "With no true means",
            "Shift+H",
            lambda b: b.play.start_history(),
            "Edit/Type in a history",
        ),
        run(
            "The first rounds on these machines",
            "Shift+T",
            lambda b: b.play.toggle_history(),
            "Edit/Type in a history",
            checked=lambda b: b.play.shows_history,
            when=lambda: playing() and has_means(),
        ),
        anywhere("Add an arm", "Shift+A", lambda b: b.run_actions.add_arm(), "Edit", True),
        anywhere(
            "Remove the last arm",
            "Shift+R",
            lambda b: b.run_actions.remove_last_arm(),
            "Edit",
        ),
        anywhere("New luck", "N", lambda b: b.run_actions.new_luck(), "Edit"),
        anywhere("Deal secret machines", "D", lambda b: b.run_actions.deal_secret(), "Edit"),
        anywhere(
            "Show true means",
            "H",
            lambda b: b.document.view(hidden=not b.document.scene.hidden),
            "View",
            True,
            lambda b: not b.document.hides_means,
            when=has_means,
        ),
        run(
            "Always show intervals",
            "I",
            lambda b: b.play.arms_view.toggle_intervals(),
            "View",
            checked=lambda b: b.play.arms_view.always_intervals,
        ),
        run(
            "Pseudocode",
            "K",
            lambda b: b.play.show_code(not b.play.shows_code),
            "View",
            checked=lambda b: b.play.shows_code,
        ),
        run(
            "Policies side by side",
            "Shift+S",
            lambda b: b.play.toggle_side_by_side(),
            "View",
            checked=lambda b: b.player.side_by_side,
        ),
        anywhere("Next plot", "G", next_plot, "View"),
        run("Play or pause", "Space", lambda b: b.run_actions.toggle_playing()),
        run("Step", "Right", lambda b: b.player.step()),
        run("Step back", "Left", lambda b: b.player.step(False)),
        go_to("Restart", "Home", lambda b: b.player.restart()),
        go_to("Jump to the end", "End", lambda b: b.run_actions.jump_to_end()),
        go_to("Skip ahead a tenth", "Shift+Right", lambda b: b.run_actions.skip(0.1)),
        go_to("Skip back a tenth", "Shift+Left", lambda b: b.run_actions.skip(-0.1)),
        run("Extend the run", "E", lambda b: b.run_actions.extend()),
        speed("Faster", "] + =", lambda b: b.player.set_speed(b.player.speed + 1)),
        speed("Slower", "[ -", lambda b: b.player.set_speed(b.player.speed - 1)),
        speed(
            "Slow motion",
            "M",
            lambda b: b.player.set_slow_motion(not b.player.slow_motion),
            checked=lambda b: b.player.slow_motion,
        ),
        run("Play it yourself", "Y", lambda b: b.run_actions.join_in(), group=True),
        *(
            run(f"Pull arm {arm + 1}", key, partial(pull, arm), "Run/Your pull")
            for arm, key in digits
        ),
        *(
            run(f"Force arm {arm + 1}", f"Alt+{key}", partial(force, arm), "Run/What if")
            for arm, key in digits
        ),
        run("Flip the reward", "X", lambda b: b.run_actions.flip_reward(), "Run/What if", True),
        run(
            "Clear the what-ifs", "Shift+X", lambda b: b.run_actions.clear_what_ifs(), "Run/What if"
        ),
        anywhere("Add a policy…", "A", lambda b: b.setup.pick_policy(), "Policies"),
        anywhere("Remove the followed policy", "Shift+Del", remove_policy, "Policies"),
        anywhere("Follow the next policy", "P", lambda b: follow(b, 1), "Policies"),
        anywhere("Follow the previous policy", "Shift+P", lambda b: follow(b, -1), "Policies"),
        switch("Median and spread", "U", "median"),
        switch("Logarithmic x axis", "L", "log_x"),
        switch("Logarithmic y axis", "Shift+L", "log_y"),
        plot("Theory lines", "T", lambda b: b.compare.controller.toggle_theory()),
        plot(
            "Pin the curves as “before”",
            "Shift+B",
            lambda b: b.compare.controller.toggle_pin(),
            checked=lambda b: b.comparing and b.compare.controller.pinned is not None,
        ),
        plot("Zoom in", "Z", lambda b: b.compare.curves.view.zoom(0.5), group=True),
        plot("Show the whole plot", "Shift+Z", lambda b: b.compare.curves.view.reset_zoom()),
        compare("Next detail", "V", lambda b: b.compare.controller.next_side()),
        compare("Sort by the next column", "O", lambda b: b.compare.summary.sort_by_next()),
        open_run("Open the best run", "Ctrl+B", partial(open_ranked, 0)),
        open_run("Open the median run", "Ctrl+M", partial(open_ranked, 0.5)),
        open_run("Open the worst run", "Ctrl+Shift+B", partial(open_ranked, 1)),
        open_run("Open a wrong run", "Shift+W", lambda b: b.compare.controller.open_wrong()),
        compare(
            "Cancel or resume",
            "Ctrl+.",
            lambda b: b.compare.controller.cancel_or_resume(),
            group=True,
        ),
        compare(
            "Play enough runs to settle it",
            "R",
            lambda b: b.compare.controller.play_more_runs(),
            when=lambda: comparing() and bench().compare.controller.more_runs is not None,
        ),
    ]
