"""Nothing but the charts is lost when the chart library fails, even if it aborts."""

import pytest

import fairfang
from fairfang.reports.output import render
from fairfang.reports.svg import chart_process
from helpers import EXAMPLES

PIG = EXAMPLES / "pig.py"


@pytest.fixture
def library(tmp_path_factory, monkeypatch):
    """It puts a function with this body in the chart library's place."""

    def replace(body):
        folder = tmp_path_factory.mktemp("library")
        text = f"import os\ndef vegalite_to_svg(spec, allowed_base_urls):\n    {body}"
        (folder / "vl_convert.py").write_text(text)
        monkeypatch.setenv("PYTHONPATH", str(folder))

    monkeypatch.setattr(chart_process, "_running", [])
    yield replace
    chart_process._end_process()


@pytest.mark.parametrize(
    ("body", "cause"), [("os.kill(os.getpid(), 9)", "stopped"), ("1 / 0", "ZeroDivisionError")]
)
def test_the_report_and_every_file_survive(cli, here, library, body, cause):
    library(body)
    files = [word for kind in ("html", "md", "csv", "json") for word in ("--out", f"r.{kind}")]
    done = cli("run", PIG, "--games", 50, "--players", 2, *files)
    assert done.returncode == 2 and "Games won" in done.stdout
    assert done.stderr.count("without its charts") == done.stderr.count(cause) == 2
    assert {path.name for path in here.iterdir()} == set(files[1::2])
    assert (here / "r.csv").read_bytes().decode() == render(fairfang.load("r.json"), "csv")
    for page in "r.html", "r.md":
        text = (here / page).read_text("utf-8")
        assert "Win rate" in text and "svg>" not in text and ".svg" not in text
    again = cli("report", "r.json", "--out", "again.html")
    assert again.returncode == 2 and "Games won" in again.stdout


def test_a_replay_says_why_it_has_no_page(cli, library):
    library("os.kill(os.getpid(), 9)")
    done = cli("replay", PIG, "--out", "game.html")
    assert done.returncode == 2 and "game.html: cannot be drawn, since the chart" in done.stderr


def test_a_script_hears_of_it_and_keeps_its_result(here, library):
    library("os.kill(os.getpid(), 9)")
    with pytest.raises(fairfang.InputError, match="without its charts"):
        fairfang.save(fairfang.run(PIG, games=50, players=2), "r.html")


def test_a_chart_after_ctrl_c_is_not_the_one_before(library, monkeypatch):
    def interrupted(question):
        chart_process._running[0].stdin.write(f"{question}\n".encode())
        raise KeyboardInterrupt

    library("return spec['name']")
    assert chart_process.to_svg({"name": "one"}) == "one"
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(chart_process, "_ask", interrupted)
        chart_process.to_svg({"name": "two"})
    assert chart_process.to_svg({"name": "three"}) == "three"
    chart_process._running[0].kill()  # as a notebook's stop button would, between two charts
    chart_process._running[0].wait()
    assert chart_process.to_svg({"name": "four"}) == "four"
