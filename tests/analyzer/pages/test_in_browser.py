"""The pages as a reader meets them, in headless Chromium."""

import json
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright
from results import HOSTILE, MAKERS, PIG, result

import fairfang
from fairfang.reports.document.wording import PERCENT, interval, percent
from fairfang.text import printable
from helpers import BOARDS, EXAMPLES, vampire

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 360, "height": 740}

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, here):
    """It opens a page on a phone. The test fails if that logs, asks for or pops up anything."""
    page, trouble = browser.new_page(viewport=PHONE), []
    for event in "console", "pageerror", "dialog":
        page.on(event, trouble.append)
    page.on("request", lambda asked: asked.url.endswith("/page.html") or trouble.append(asked))

    def open_page(saved=None, unfolded=True):
        if saved is not None:
            fairfang.save(saved, "page.html")
        page.goto((here / "page.html").as_uri())
        if unfolded:
            page.evaluate("document.querySelectorAll('.fold').forEach((fold) => fold.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        return page

    yield open_page
    page.close()
    assert not trouble


def chart(page, title):
    return page.locator("figure", has=page.locator("b", has_text=title)).first


def said(figure):
    """What each of its marks tells a screen reader."""
    marks = figure.locator(".role-mark > [aria-label]")
    return marks.evaluate_all("marks => marks.map(mark => mark.ariaLabel)")


def boxes(figure, selector):
    script = "all => all.map(each => each.getBoundingClientRect().toJSON())"
    return figure.locator(selector).evaluate_all(script)


def saved(kind):
    """As another program would read the JSON."""
    fairfang.save(result(kind), "r.json")
    with open("r.json") as file:  # noqa: PTH123
        return json.load(file, object_hook=lambda t: fairfang.Estimate(**t) if "low" in t else t)


CHARTS = {
    "run": ["Win rate by seat", "What each variant does", "by players and variant", "Length with"],
    "sweep": ["Seat gap, points, by left"],
    "factions": ["Win rate by faction", "Matchups"],
    "names": ["Goal: seat gap"],
    "tune": ["Trade-offs", "Goal: seat gap"],
    "sensitivity": ["over the sets of guesses", "what moves it"],
    "tournament": ["Head to head"],
    "ladder": ["The skill ladder", "against the one below"],
    "learn": ["The learning curve"],
    "changes": ["Seat gap"],
}


@pytest.mark.parametrize("kind", MAKERS)
def test_each_page_opens_with_the_answer_has_its_charts_and_ends_with_its_grounds(visit, kind):
    page = visit(result(kind))
    assert page.locator("h1 + .opening .answer p").count()
    assert all(said(chart(page, title)) for title in CHARTS[kind])
    assert page.locator("h2").all_inner_texts()[-2:] == ["What this rests on", "To reproduce this"]
    assert not page.locator("script").count()
    spills = """() => [...document.querySelectorAll("figure svg text")].filter((text) => {
        const [own, whole] = [text, text.ownerSVGElement].map((e) => e.getBoundingClientRect());
        return own.left < whole.left - 2 || own.right > whole.right + 2 || own.top < whole.top - 2;
    }).map((text) => text.textContent)"""
    assert page.evaluate(spills) == []
    assert not re.search(r"--full|ask `run`|\bcells?\b", page.inner_text("main"), re.IGNORECASE)
    is_cut = "all => all.filter((own) => own.scrollWidth > own.clientWidth + 1).length"
    assert not page.locator(".scroll:has(table)").evaluate_all(is_cut)


@pytest.mark.parametrize("kind", [kind for kind in MAKERS if kind != "names"])
def test_a_phones_first_screen_has_the_answer_and_its_chart_and_every_link_leads_somewhere(
    visit, kind
):
    page = visit(result(kind), unfolded=False)
    (picture,) = boxes(page, ".opening svg")
    assert picture["bottom"] <= PHONE["height"]
    assert page.locator(".answer a").count() and not page.locator("details[open]").count()
    assert page.locator("nav a").all_inner_texts() == page.locator(".fold h2").all_inner_texts()
    for link in page.locator("a").all():
        link.click()
        assert page.locator(link.get_attribute("href")).is_visible()


def test_no_chart_contradicts_its_label(visit):
    """A strategy that is marked better lies past the line, and a bar is as long as its figure."""
    game = {"game": str(EXAMPLES / "tic_tac_toe.py"), "games": 400}
    steps = chart(visit(fairfang.ladder(game, iterations=[30, 300])), "against the one below")
    better = [each.rpartition(": ")[2] for each in said(steps) if each.endswith("better")]
    assert better and all(each.startswith("+") for each in better)
    bars = boxes(chart(visit(result("tournament")), "Win rate of each"), ".mark-rect path")
    rates = [entrant.win_rate.mean for entrant in result("tournament").contests[0].standings]
    lengths = [bar["width"] / bars[0]["width"] for bar in bars]
    assert lengths == pytest.approx([rate / rates[0] for rate in rates], abs=0.01)


def test_a_sweep_in_a_tournament_has_a_curve(visit):
    found = fairfang.tournament(PIG | {"sweep": {"goal": [20, 40]}}, ["hold", "hold(at=8)"])
    assert len(said(chart(visit(found), "Win rate by goal"))) == 4


def test_win_rates_are_written_and_drawn_as_the_json_has_them(visit):
    cells = [cell for cell in saved("run")["cells"] if cell["variant"] == "baseline"]
    rates = [(rate, 1 / cell["players"]) for cell in cells for rate in cell["win_rate"]]
    figure = chart(visit(result("run")), "Win rate by seat")
    assert [each.rpartition(": ")[2] for each in said(figure)] == [percent(r) for r, _ in rates]
    ticks = figure.locator(".role-axis-label text")
    values = [float(text.replace("\u2212", "-")) for text in ticks.all_text_contents()]
    places = ticks.evaluate_all("all => all.map(tick => tick.getScreenCTM().e)")
    per_point = (places[-1] - places[0]) / (values[-1] - values[0])
    lines = boxes(figure, ".role-mark > line[aria-label]")
    for (rate, fair), line in zip(rates, lines, strict=True):
        ends = [
            places[0] + ((e - fair) * PERCENT - values[0]) * per_point
            for e in (rate.low, rate.high)
        ]
        assert [line["left"], line["right"]] == pytest.approx(ends, abs=1.5)


def test_the_other_charts_of_a_run_and_its_tables_equal_the_json(visit):
    data, page = saved("run"), visit(result("run"))
    assert sorted(said(chart(page, "by players and variant"))) == sorted(
        f"{c['variant']}, {c['players']} players: {percent(c['seat_gap'])} {c['verdict']}"
        for c in data["cells"]
    )
    (change,) = filter(None, (each["worst_gap_change"] for each in data["ranking"]))
    assert interval(change["value"], PERCENT, "+") in said(chart(page, "What each variant"))[0]
    bars = [int(each.split()[-2]) for each in said(chart(page, "Length with 2"))]
    assert bars == data["cells"][0]["lengths"]["histogram"]["games"]
    means = page.locator("tr", has=page.locator("th", has_text="Mean")).first.locator("td")
    assert means.all_inner_texts() == [interval(cell["turns"]) for cell in data["cells"][::2]]
    (own,) = data["maps"]
    for title, counts in own["counts"].items():
        squares = chart(page, title).locator(".square title").all_text_contents()
        names = own["board"]["names"]
        assert squares == [f"{n}: {interval(v)}" for n, v in zip(names, counts, strict=True)]
    assert "Stand-ins (our guesses): board = lanes" in page.inner_text("main")


def test_the_charts_of_the_other_analyses_equal_their_json(visit):
    cells = saved("sweep")["cells"]
    assert sorted(said(chart(visit(result("sweep")), "by left"))) == sorted(
        f"{c['players']} players, {c['sweep']['left']}: {percent(c['seat_gap'])} {c['verdict']}"
        for c in cells
    )
    (contest,) = saved("tournament")["contests"]
    assert sorted(said(chart(visit(result("tournament")), "Head to head"))) == sorted(
        f"{d['strategy']}, {d['against']}: {percent(d['win_rate'])}" + " better" * d["beats"]
        for d in contest["duels"]
    )
    rungs = saved("ladder")["climbs"][0]["rungs"][::-1]
    assert said(chart(visit(result("ladder")), "The skill ladder")) == [
        f"{rung['strategy']}: {percent(rung['versus_random'])}" for rung in rungs
    ]
    gap = next(each for each in saved("sensitivity")["ranges"] if each["figure"] == "seat_gap")
    assert said(chart(visit(result("sensitivity")), "over the sets")) == [
        f"2 players: {percent(gap['lowest'])} to {percent(gap['highest'])}"
    ]
    points = said(chart(visit(result("tune")), "Trade-offs"))
    worst = [
        f"{j['variant']}: {percent(j['worst']['value'])}" for j in saved("tune")["result"]["goals"]
    ]
    assert [point.split(", ")[0] for point in points] == worst


def test_names_stay_text(visit):
    page = visit(result("names"))
    assert page.title() == page.inner_text("h1") == "Tilt: </script>"
    rows, labels = (page.locator(each).all_text_contents() for each in ("th", "svg text"))
    for name in map(printable, HOSTILE):
        assert name in rows and name in labels
    assert not page.locator("img, script").count()


def test_it_prints_whole(visit):
    page = visit(result("run"), unfolded=False)
    page.set_viewport_size({"width": 700, "height": 1000})
    page.emulate_media(media="print")
    assert all(0 < box["right"] <= 700 for box in boxes(page, "figure svg"))
    assert page.pdf().startswith(b"%PDF")


def test_a_replays_controls_move_the_story_the_pieces_and_the_chances(visit):
    scenario = vampire(players=3, variants={HOSTILE[0]: {}})
    told = fairfang.story(scenario, 4, variant=HOSTILE[0])
    page, last = visit(told), len(told.steps) - 1

    def expect(turn):
        step = told.steps[turn]
        assert page.locator(".step:visible h2").all_inner_texts() == [step.title]
        assert page.locator(".step:visible li").all_inner_texts() == step.lines
        chances = ["out" if n in step.out else percent(c) for n, c in enumerate(step.chances)]
        assert page.locator("#chances td").all_inner_texts() == chances
        assert page.inner_text("#count") == f"Turn {turn} of {last}"
        standing = [own[seat] for seat in range(3) for own in step.standing.values()]
        assert page.locator("#standing td").all_inner_texts() == standing
        assert page.locator(".result:visible").all_inner_texts() == [told.outcome] * (turn == last)
        assert boxes(page, ".step:visible h2")[0]["bottom"] < PHONE["height"]
        squares = boxes(page, ".square")
        for seat, (on,) in step.pieces[:-1]:
            (token,) = boxes(page, f'[data-who="{seat}"] circle')
            assert squares[on]["top"] < token["y"] + token["height"] / 2 < squares[on]["bottom"]
            assert abs(squares[on]["x"] - token["x"]) < token["width"]

    assert HOSTILE[0] in page.inner_text(".answer") and page.is_disabled("#back")
    expect(0)
    for button, turn in ("next", 1), ("next", 2), ("back", 1), ("last", last), ("first", 0):
        page.click(f"#{button}")
        expect(turn)
    bitten = next(n for n, step in enumerate(told.steps) if "1" in step.standing["bites"])
    page.click(f'.ticks [data-turn="{bitten}"]')
    expect(bitten)
    page.goto("about:blank")
    page.go_back()
    expect(int(page.input_value("#turn")))
    page.fill("#turn", "20")
    expect(20)
    for key, turn in ("ArrowRight", 21), ("ArrowLeft", 20), ("End", last), ("ArrowRight", last):
        page.keyboard.press(key)
        expect(turn)
    page.clock.install()
    page.clock.pause_at(2**32)
    page.click("#play")  # from the end, it starts again
    page.clock.run_for(2200)
    expect(3)
    page.click("#play")
    page.clock.run_for(2200)
    expect(3)
    page.emulate_media(media="print")
    assert page.locator(".step:visible").count() == last + 1


def test_a_replay_with_no_board(visit, cli, here):
    done = cli("replay", PIG["game"], "--players", 2, "--game", 3, "--out", "page.html")
    page = visit()
    page.click("#last")
    assert not page.locator(".board").count() and done.stdout.strip() in page.inner_text(".answer")
    assert sorted(page.locator("#chances td").all_inner_texts()) == ["0", "100"]
    assert re.search(r"replay .*pig.py --players 2 --cell 1 --game 3", page.inner_text("pre"))


def test_a_board_and_a_replay_on_it_keep_its_names_as_text(visit, cli, here):
    text = (BOARDS / "lanes.toml").read_text().replace("red", "</script>")
    (here / "mine.toml").write_text(text)
    cli("board", "mine.toml", "--out", "page.html")
    assert "</script>" in visit().locator("svg text").all_text_contents()
    page = visit(fairfang.story(vampire(players=2, rules={"board": "mine.toml"})))
    page.click("#next")
    assert page.inner_text(".step:visible h2") == "Turn 1: seat 1 (</script>)"
