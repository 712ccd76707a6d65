"""The page in a real Chromium, where one is on PATH."""

import shutil

import pytest

sync_api = pytest.importorskip("playwright.sync_api")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
MARKUP = "</script><img src=x onerror=document.title=1><!--<script>{{ 7 * 7 }}&amp;\"'"


@pytest.fixture(scope="module")
def browser():
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def view(browser, report, tmp_path):
    """Opens a report, and checks that it neither fails nor asks for another file."""
    path = tmp_path / "report.html"
    page = browser.new_page()
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda sent: sent.url == path.as_uri() or problems.append(sent.url))

    def view(rows, **options):
        path.write_text(report(rows, **options).html, encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield view
    page.close()
    assert problems == []


@pytest.fixture
def reviews(view, row):
    rows = [
        row("+The café was lovely 😀,|-but the bed was hard.", town="Oslo", day="2024-01-15")
    ] * 30
    rows += [row("+The bed was soft.", town="", day="2024-06-15")] * 5
    rows += [row("-الخدمة سيئة جدا", town="Very" * 30, day="2024-06-20")]
    return view(rows, by="town", date_column="day")


def status(page):
    return page.get_by_role("status").inner_text()


def test_texts_come_a_page_at_a_time_with_their_segments(reviews):
    cards = reviews.locator("article")
    assert cards.first.locator(".POS").inner_text() == "The café was lovely 😀,"
    assert cards.first.locator(".NEG").inner_text() == "but the bed was hard."
    assert cards.count() == 25
    reviews.locator("#texts .more").click()
    assert cards.count() == 36
    assert reviews.locator("#texts .more").is_hidden()


def test_search_and_filters_combine(reviews):
    reviews.get_by_label("Search").fill("BED")
    assert status(reviews) == "35 of 36 texts"
    reviews.get_by_label("Opinion").select_option("Positive")
    assert status(reviews) == "5 of 36 texts"
    reviews.get_by_text("Clear", exact=True).click()
    reviews.get_by_label("Search").fill("hard cafe")
    assert status(reviews) == "30 of 36 texts"


def test_topics_groups_and_periods_lead_to_their_texts(reviews):
    topic = reviews.locator(".POSITIVE .topic", has_text="bed")
    topic.locator("summary").click()
    topic.get_by_text("Read them").click()
    assert status(reviews) == "5 of 36 texts"
    reviews.get_by_role("button", name="(empty)").click()
    assert status(reviews) == "5 of 36 texts"
    reviews.get_by_role("button", name="Jun 2024").click()
    assert status(reviews) == "6 of 36 texts"


def test_arabic_runs_from_the_right(reviews):
    reviews.get_by_label("Search").fill("الخدمة")
    assert reviews.locator(".body p").evaluate("p => getComputedStyle(p).direction") == "rtl"


def test_a_phone_needs_no_sideways_scrolling(reviews):
    reviews.set_viewport_size({"width": 320, "height": 640})
    assert reviews.evaluate("document.documentElement.scrollWidth") == 320


def test_markup_stays_text(view, row, transcript):
    transcript["opinions"][0]["speaker"] = MARKUP
    texts = [row(f"-The bed was {MARKUP}", **{MARKUP: MARKUP})] * 2 + [transcript]
    page = view([{**text, "source": MARKUP} for text in texts], title=MARKUP, by=MARKUP)
    assert page.title() == MARKUP
    assert page.locator("img").count() == 0
    for place in ("h1", ".topic q", "#breakdown tbody th", ".lane", ".timeline h3", "article .NEG"):
        assert MARKUP in page.locator(place).first.inner_text()


def test_a_long_text_shows_the_part_that_was_searched_for(view, row):
    page = view([row("|".join(["0Nothing here."] * 200 + ["-A needle!"]))])
    assert "needle" not in page.locator("article").inner_text()
    page.get_by_label("Search").fill("needle")
    assert page.locator("article .segment").all_inner_texts() == ["A needle!"]
    page.get_by_text("Show all 201 segments").click()
    assert page.locator("article .segment").count() == 201


def test_a_timeline_places_opinions_by_speaker_and_time(view, transcript):
    page = view([transcript])
    assert page.locator(".lane").all_inner_texts() == ["Agent", "Caller"]
    lane = page.locator(".lane svg").last
    whole, praise = lane.bounding_box(), lane.locator(".POS").bounding_box()
    assert (praise["x"] - whole["x"]) / whole["width"] == pytest.approx(0.75, abs=0.01)
    lane.locator(".NEG").hover()
    assert page.locator(".caption").inner_text() == "0:30 CallerThe router is too slow."
    lane.press("ArrowRight")
    assert "The engineer was kind." in page.locator(".caption").inner_text()
