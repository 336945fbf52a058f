import csv
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cli.commands import run
from model.policies.catalogue import built_in
from model.simulation import cache

MAIN = str(Path(__file__).parents[2] / "main.py")
SMALL = """rounds = 40
runs = 30
[bandit]
kind = "bernoulli"
means = [0.4, 0.7]
[[policy]]
kind = "ucb"
label = "<b>x</b>"
[[policy]]
kind = "greedy"
"""


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("small.bandit").write_text(SMALL)

    def run_it(*words, status=0):
        assert run(list(words)) == status
        return capsys.readouterr()

    return run_it


def without_display():
    return {
        key: value
        for key, value in os.environ.items()
        if key not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }


def test_trace_prints_the_first_worked_table(command):
    lines = command("trace", "first-table").out.splitlines()
    assert lines[0] == "policy,t,arm,reward,realised_reward,mean_reward,regret"
    assert lines[10] == "The example,10,3,1,6,5.7,1.3"


def test_trace_prints_only_the_rounds_that_you_played(command):
    Path("you.toml").write_text(SMALL.replace('"greedy"', '"you"\npulls = [{ t = 1, arm = 2 }]'))
    assert [
        row["arm"]
        for row in csv.DictReader(command("trace", "you.toml").out.splitlines())
        if row["policy"] == "You"
    ] == ["2"]
    assert "“You” is left out" in command("compare", "you.toml").err


def test_run_n_of_compare_is_trace_run_n(command):
    policies = json.loads(command("compare", "small.bandit", "--json").out)["policies"]
    rows = list(csv.DictReader(command("trace", "small.bandit", "--run", "17").out.splitlines()))
    assert [p["regret_by_run"][16] for p in policies] == pytest.approx(
        [float(rows[i]["regret"]) for i in (39, 79)]
    )
    assert {"label", "kind", "regret_mean", "regret_se", "regret_median", "pulls_mean"} < set(
        policies[0]
    )


def test_threads_change_nothing(command):
    assert (
        len({command("compare", "three-machines", "--json", "--threads", n).out for n in "13"}) == 1
    )


def test_curves_have_a_row_for_each_round(command):
    table = command("compare", "small.bandit", "--curves", "c.csv").out
    rows = list(csv.DictReader(Path("c.csv").read_text("utf-8").splitlines()))
    assert list(rows[0]) == [
        "policy",
        "t",
        "regret_mean",
        "regret_se",
        "reward_mean",
        "best_arm_share",
    ]
    assert len(rows) == 80 and f"{float(rows[-1]['regret_mean']):.2f} ±" in table


def test_one_run_has_a_null_error(command):
    Path("one.bandit").write_text(SMALL.replace("runs = 30", "runs = 1"))
    assert (
        json.loads(command("compare", "one.bandit", "--json").out)["policies"][0]["regret_se"]
        is None
    )


def test_a_saved_sweep_runs(command):
    Path("s.bandit").write_text(SMALL + '[sweep]\nparameter = "c"\nvalues = [0.2, 50]\n')
    swept = json.loads(
        command("compare", "s.bandit", "--json", "--sweep", "--curves", "s.csv").out
    )["sweep"]
    assert swept["policies"][0]["best"] == 0.2
    assert Path("s.csv").read_text().startswith("policy,value,regret_mean,regret_se\n")


def test_list_gives_ids(command):
    lists = json.loads(command("list", "--json").out)
    ids = {name: [entry["id"] for entry in entries] for name, entries in lists.items()}
    assert list(ids) == ["policies", "bandits", "presets", "lessons"] and all(ids.values())
    assert "ucb-delta" in ids["policies"] and "ucb-delta" in command("list").out


def test_what_import_prints_can_be_played(command):
    Path("d.csv").write_text("arm,reward\n" + "a,1.5\nb,20\na,3\nb,-4\n" * 5)
    Path("d.bandit").write_text(command("import", "d.csv").out, "utf-8")
    assert {
        row["reward"] for row in csv.DictReader(command("trace", "d.bandit").out.splitlines())
    } == {"1.5", "20", "3", "-4"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["trace", "three-machnes"], "Did you mean “three-machines”"),
        (["trace", "none.bandit"], "none.bandit: cannot be read"),
        (["compare", "small.bandit", "--figure", "a.jpg"], "must end in .png, .svg or .pdf"),
        (["compare", "small.bandit", "--curves", "no/c.csv"], "cannot be written"),
        (["compare", "small.bandit", "--curves", "small.bandit"], "name of a scenario"),
        (["compare", "small.bandit", "--sweep"], "has no [sweep]"),
    ],
)
def test_bad_input_is_status_2_and_a_message(command, words, message):
    assert message in command(*words, status=2).err


def test_a_figure_needs_no_display_and_keeps_labels_as_text(command):
    subprocess.run(
        [sys.executable, MAIN, "compare", "small.bandit", "--figure", "f.svg"],
        env=without_display(),
        check=True,
        capture_output=True,
    )
    assert any(
        text.startswith("<b>x</b>") for text in ElementTree.parse("f.svg").getroot().itertext()
    )


def test_trace_and_compare_never_load_qt(command):
    code = (
        "from cli.commands import run; import sys; run(['compare', 'small.bandit']); "
        "run(['trace', 'small.bandit']); run(['list']); sys.exit('PySide6' in sys.modules)"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(MAIN).parent)}
    assert (
        subprocess.run(
            [sys.executable, "-c", code], env=environment, capture_output=True
        ).returncode
        == 0
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_window_points_to_the_command_line():
    done = subprocess.run(
        [sys.executable, MAIN], env=without_display(), capture_output=True, text=True
    )
    assert done.returncode == 2 and "command line" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a terminal and signals")
def test_a_terminal_sees_progress_and_ctrl_c_ends_cleanly(command):
    Path("long.bandit").write_text(SMALL.replace("40", "10000000").replace("30", "100000"))
    ours, theirs = os.openpty()
    with subprocess.Popen(
        [sys.executable, MAIN, "compare", "long.bandit"],
        stderr=theirs,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        seen = b""
        while b"left" not in seen:
            seen += os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert b"Traceback" not in os.read(ours, 10_000)
    os.close(ours)
    os.close(theirs)


def test_a_mistyped_command_is_named(capsys):
    assert run(["tarce", "three-machines"]) == 2
    assert "Did you mean “trace”?" in capsys.readouterr().err


def test_damaged_machine_code_is_compiled_again(tmp_path):
    assert run(["trace", "three-machines"]) == 0
    copy = shutil.copytree(cache.folder(), tmp_path / "cache" / cache.folder().name)
    [path] = copy.glob(f"*/*{cache.name_of(built_in()['ucb'].hooks[1])}-*.nbc")
    data = path.read_bytes()
    path.write_bytes(data.replace(b"\x7fELF", bytes(4))[:2000] + bytes(4000) + data[6000:])
    traces = [
        subprocess.check_output(
            [sys.executable, MAIN, "trace", "three-machines"], env=os.environ | extra
        )
        for extra in ({}, {"BANDITSCOPE_CACHE": str(copy.parent)})
    ]
    assert traces[0] == traces[1]


def test_numbas_switch_for_debugging_other_programs_changes_nothing(command):
    words = [sys.executable, MAIN, "compare", "small.bandit", "--json"]
    printed = subprocess.check_output(words, env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    assert json.loads(printed) == json.loads(command(*words[2:]).out)


def test_an_edit_after_the_import_does_not_share_its_cache_with_the_old_code(tmp_path):
    shutil.copytree(Path(MAIN).with_name("model"), tmp_path / "model")
    script = (
        "import sys, model.simulation\n"
        "open('model/engine/maths.py', 'a').write(sys.argv[1])\n"
        "from model.policies.exp3 import EXP3\n"
        "from model.simulation import cache; print(cache.name_of(EXP3.hooks[2]))"
    )
    env = os.environ | {"BANDITSCOPE_CACHE": str(tmp_path)}
    before, during, later = (
        subprocess.check_output([sys.executable, "-c", script, edit], cwd=tmp_path, env=env)
        for edit in ("", "# edited", "")
    )
    assert before == during != later


def test_curves_with_letters_beyond_ascii_start_with_a_byte_order_mark(command, tmp_path):
    path = tmp_path / "curves.csv"
    command("compare", "three-machines", "--curves", str(path))
    assert path.read_bytes().startswith(b"\xef\xbb\xbfpolicy,t,")


@pytest.mark.parametrize(("options", "early"), [((), True), (("--curves", "c.csv"), False)])
def test_the_table_waits_for_a_sweep_only_if_files_do(command, monkeypatch, options, early):
    def interrupted(*arguments):
        raise KeyboardInterrupt

    Path("small.bandit").write_text(SMALL + '[sweep]\nparameter = "c"\nvalues = [1, 2]\n')
    whole = command("compare", "small.bandit", *options).out
    monkeypatch.setattr("model.comparison.sweep.stream", interrupted)
    first = command("compare", "small.bandit", *options, status=130).out
    assert first == (whole.partition("\nSweep:")[0] if early else "")


def test_a_program_without_a_console_still_writes_its_files(command, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        assert run(["compare", "small.bandit", "--curves", "c.csv"]) == 0
        sys.stdout.close()
    assert Path("c.csv").stat().st_size > 1000


def test_a_reader_that_stops_early_is_no_error(command):
    Path("long.bandit").write_text(SMALL.replace("40", "100000"))
    words, pipe = [sys.executable, MAIN, "trace", "long.bandit"], subprocess.PIPE
    with subprocess.Popen(words, stdout=pipe, stderr=pipe) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
