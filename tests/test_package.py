"""What the packaged app relies on. `.ci/run` builds the app itself and runs its self-test."""

import configparser
import importlib
import os
import subprocess
import sys
import textwrap
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import psutil
import pytest
from PIL import Image

from model import VERSION, plugins, presets
from model.policies.catalogue import built_in

ROOT = Path(__file__).resolve().parent.parent
PACKAGING = ROOT / "scripts" / "packaging"


@pytest.fixture
def helper(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return importlib.import_module


def run_python(code, **variables):
    """In a process of its own, because the app ends the process when it quits."""
    return subprocess.run(
        [sys.executable, "-c", textwrap.dedent(code)],
        cwd=ROOT,
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen", "PYTHONUTF8": "1"} | variables,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def test_the_wheel_and_the_app_have_one_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["version"] == VERSION


def test_modules_that_are_found_at_run_time_are_packaged(helper):
    found = {policy.explain.__module__ for policy in built_in().values()}
    assert found | {"model.bandits.table", "cli.trace", "gui"} <= set(helper("contents").modules())


@pytest.mark.parametrize(("name", "kind"), [("a.png", "PNG"), ("a.ico", "ICO"), ("a.icns", "ICNS")])
def test_the_icon_is_drawn_in_each_format(helper, tmp_path, name, kind):
    with Image.open(helper("icons").write(tmp_path / name, 256)) as icon:
        picture = icon.convert("RGBA").resize((128, 128))
        assert icon.format == kind
    assert picture.getpixel((0, 0))[3] == 0
    assert picture.getpixel((56, 24)) == (0x4A, 0x3F, 0xD1, 255)


def test_licences_cover_indirect_dependencies_and_no_test_tools(helper):
    names = {name.lower() for name in helper("notices").dependencies("banditscope")}
    assert {"numba", "llvmlite", "ziafont", "shiboken6"} <= names
    assert not {"pytest", "mypy"} & names


def test_the_menu_entry_opens_scenarios_lessons_and_courses(helper):
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(PACKAGING / "linux" / "banditscope.desktop")
    declared = ElementTree.parse(PACKAGING / "linux" / "banditscope.xml").getroot()
    assert entry["Desktop Entry"]["MimeType"] == "".join(f"{t.get('type')};" for t in declared)
    assert entry["Desktop Entry"]["Exec"] == "banditscope %f"
    patterns = [each.find("{*}glob").get("pattern") for each in declared]
    assert patterns == ["*.bandit", "*.lesson", "*.course"]
    assert patterns == [f"*.{each}" for each in helper("contents").FILE_TYPES.values()]


@pytest.mark.parametrize("is_course", [False, True])
def test_a_file_open_event_opens_the_file_in_place_of_the_welcome(tmp_path, is_course):
    path = ROOT / "tests/model/saved/format-1.course" if is_course else presets.locate("two-drugs")
    done = run_python(
        f"""
        from PySide6.QtCore import QTimer
        from PySide6.QtGui import QFileOpenEvent
        from gui.shell import app

        def prepare(window):
            def report():
                if not (window.in_lessons and window.lessons.contents.courses.shelf.courses):
                    if {is_course}:  # it is still being read
                        return QTimer.singleShot(100, report)
                shown = window.in_lessons or window.document.work.path.name
                print(shown, any(x.isVisible() for x in window.findChildren(app.Welcome)))
                window.close()

            def send():
                application = app.Application.instance()
                application.sendEvent(application, QFileOpenEvent({str(path)!r}))
                QTimer.singleShot(100, report)

            QTimer.singleShot(0, send)

        app.run(prepare)
    """,
        BANDITSCOPE_HOME=str(tmp_path),
    )
    assert (done.returncode, done.stdout) == (0, f"{is_course or path.name} False\n")


def test_quitting_while_compiling_leaves_nothing_behind(tmp_path):
    (tmp_path / "file").touch()
    (temporary := tmp_path / "temporary").mkdir()
    done = run_python(
        """
        import multiprocessing
        from PySide6.QtCore import QTimer
        from gui.shell import app

        def prepare(window):
            def quit_if_compiling():
                for child in multiprocessing.active_children():
                    print(child.pid)
                    timer.stop()
                    window.close()

            timer = QTimer(window, interval=200)
            timer.timeout.connect(quit_if_compiling)
            timer.start()

        app.run(prepare)
        """,
        BANDITSCOPE_CACHE=str(tmp_path / "file" / "unwritable"),
        TMPDIR=str(temporary),
    )
    assert done.returncode == 0
    assert "Traceback" not in done.stderr
    assert not psutil.pid_exists(int(done.stdout))
    assert not list(temporary.glob("banditscope-*"))


@pytest.mark.parametrize(
    ("fault", "report"),
    [
        ("None", "2 passed, 0 failed"),
        ("1 / 0", "ZeroDivisionError"),
        ("QTimer.singleShot(0, lambda: 1 / 0)", "ZeroDivisionError"),
        ("ask(test._window, 'Trouble', 'Well?', 'Yes', 'No')", "Trouble: Well?"),
    ],
)
def test_the_self_test_reports_faults_and_leaves_the_users_files_alone(home, fault, report):
    done = run_python(f"""
        from PySide6.QtCore import QTimer
        from gui.shell import self_test
        from gui.widgets.dialogs import ask
        from main import main
        import sys

        self_test.SelfTest.check_all = lambda test: test.check("trial", lambda: {fault})
        sys.argv[1:] = ["--self-test"]
        main()
    """)
    assert done.returncode == (fault != "None")
    assert report in done.stdout
    assert not list(home.iterdir())


@pytest.mark.parametrize(("kind", "opens_first"), [("ucb", True), ("my-policy1", False)])
def test_the_window_does_not_wait_for_plug_ins(tmp_path, kind, opens_first):
    plugins.write_template()
    path = tmp_path / "mine.bandit"
    path.write_text(f'[bandit]\nkind = "bernoulli"\nmeans = [0, 1]\n[[policy]]\nkind = "{kind}"')
    done = run_python(f"""
        import sys
        from PySide6.QtCore import QTimer
        from gui.shell.main_window import MainWindow
        from main import main

        def show(window):
            print(window.plugins.pending, bool(window.document.work.path))
            window.setVisible(True)

            def quit_once_open():
                if window.document.work.path:
                    print(window.document.scenario.policies[0].kind)
                    window.close()
                    window.thread().exit()

            timer = QTimer(window, interval=50)
            timer.timeout.connect(quit_once_open)
            timer.start()

        MainWindow.show = show
        sys.argv[1:] = [{str(path)!r}]
        main()
    """)
    assert done.stdout.split() == ["True", str(opens_first), kind]
