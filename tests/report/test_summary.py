import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_opinionseg.errors import InputError
from spacy_opinionseg.report import sample, tally


@pytest.fixture
def small_sample(monkeypatch):
    monkeypatch.setattr(sample, "SAMPLE_BYTES", 20_000)


def test_a_text_with_praise_and_criticism_is_mixed(report, row):
    texts = ["+Good.|0It is red.", "+Good.|+Nice.", "+Good,|-but slow.", "-Bad.", ""]
    overall = report(map(row, texts)).text("overall")
    for shown in ("Positive 40% 2 texts", "Mixed 20% 1 text", "Neutral 20%", "Negative 20%"):
        assert shown in overall
    assert "1 empty text counted as neutral" in overall


def test_a_rare_verdict_is_not_rounded_away(report, row):
    overall = report([row("-Bad.")] + [row("+Good.")] * 400).text("overall")
    assert "Positive >99%" in overall
    assert "Negative <1% 1 text" in overall


def test_one_text_is_summed_up_by_its_segments(report, row):
    overall = report([row("+Good.|+Nice.|0Red.|-Slow.")]).text("overall")
    assert "Positive 50% 2 segments" in overall


@pytest.mark.parametrize("texts", [[], [""], ["", ""], ["0..."], ["+😀"]])
def test_next_to_nothing_still_makes_a_page(report, row, texts):
    page = report([row(text, shop=None, day=None) for text in texts], by="shop", date_column="day")
    assert page.html.startswith("<!doctype html>")
    assert ("no texts to report on" in page.html) == (not texts)


def test_groups_ignore_case_spacing_normal_form_and_number_type(report, row):
    values = ["Tromsø Å", "tromsø  a\u030a ", "ＴＲＯＭＳØ Å", 5, 5.0, "5", None, "", float("nan")]
    page = report([row("+Good.", Shop_Name=value) for value in values], by="shop name")
    for shown in ("Tromsø Å 3 + 100%", "5 3 + 100%", "(empty) 3 + 100%"):
        assert shown in page.text("breakdown")


def test_numbers_are_listed_in_their_order(report, row):
    page = report([row("+Good.", stars=stars) for stars in (10, 10, 10, 2, 9, 9)], by="stars")
    assert "2 1 + 100% 9 2 + 100% 10 3 + 100%" in page.text("breakdown")


def test_groups_past_the_limit_are_still_counted(report, row, monkeypatch):
    monkeypatch.setattr(tally, "MAX_GROUPS", 50)
    page = report([row("-Bad.", user=f"u{n}") for n in range(100)], by="user")
    assert "All others 70 − 100%" in page.text("breakdown")
    assert "first 50 values" in page.text("breakdown")


def test_a_column_may_be_missing_or_respelled_in_some_rows(report, row):
    rows = [row("+Good."), *[row("+Good.", shop="A")] * 300, row("-Bad.", SHOP="B")]
    shown = report(rows, by="shop").text("breakdown")
    assert "A 300 + 100% (empty) 1 + 100% B 1 − 100%" in shown


@pytest.mark.parametrize("by", [None, "source"])
def test_several_inputs_are_compared(report, row, by):
    rows = [{**row(text), "source": name} for name, text in [("a", "+Good."), ("b", "-Bad.")] * 2]
    assert "a 2 + 100% b 2 − 100%" in report(rows, by=by).text("breakdown")


@pytest.mark.parametrize(("setting", "option"), [("by", "--by"), ("date_column", "--date-column")])
def test_an_unknown_column_is_refused_early(report, row, setting, option):
    rows = iter([row("+Good.", shop="A", day="2024-01-01")] * 5000)
    with pytest.raises(InputError, match=f"reviews.csv .*'town'.*{option}.*'shop', 'day'"):
        report(rows, **{setting: "town"})
    assert len(list(rows)) > 4000


def test_plain_text_has_no_column_to_break_down_by(report, row):
    with pytest.raises(InputError, match="no columns beside its text: leave out --by"):
        report([row("+Good.")], by="shop")


def test_speakers_are_compared_by_their_segments(report, transcript):
    shown = report([transcript]).text("speakers")
    assert "Agent 2 ○ 100% Caller 2 + 50% − 50%" in shown


@pytest.mark.usefixtures("small_sample")
def test_a_large_input_is_counted_whole_and_sampled_evenly(report, row):
    rows = [row("+The bed was soft.", shop="A")] * 3000 + [
        row("-The bed was hard.", shop="B")
    ] * 1000
    page = report(rows, by="shop")
    assert "Positive 75% 3,000 texts" in page.text("overall")
    assert "A 3,000 + 100% bed B 1,000 − 100% bed" in page.text("breakdown")
    assert f"random sample of {len(page.sample)} of the 4,000 texts" in page.text("texts")
    assert "estimated from a random sample" in page.text("topics")
    assert page.topics("NEGATIVE")["bed"] == pytest.approx(1000, rel=0.3)
    assert page.html == report(rows, by="shop").html


def test_a_small_input_is_shown_whole(report, row):
    page = report([row("+Good.")] * 50)
    assert len(page.sample) == 50
    assert "sample" not in page.text("texts") + page.text("topics")


@pytest.mark.usefixtures("small_sample")
def test_a_text_larger_than_the_sample_is_kept(report, row):
    assert len(report([row("+Good."), row("|".join(["-Very bad."] * 5000))]).sample) == 2


@pytest.mark.usefixtures("small_sample")
def test_memory_does_not_grow_with_the_rows(report, row):
    def peak_while_reading(n):
        def rows():
            tracemalloc.start()
            yield from (
                row(f"+Room {i} was good.", day=f"2024-01-02T00:00:00.{i}") for i in range(n)
            )
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()

        report(rows(), date_column="day")

    peaks = []
    peak_while_reading(1000)
    peak_while_reading(10_000)
    assert peaks[1] < 1.5 * peaks[0]


@settings(max_examples=25)
@given(
    st.text(st.sampled_from("</script>!-&\"'{% a\n\0\u202e😀的はا\u0301"), min_size=1, max_size=30)
)
def test_any_text_comes_through_unchanged(report, row, text):
    page = report([row(f"+{text}|-the {text} is", shop=text)] * 3, by="shop", title=text)
    assert [segment[0] for segment in page.sample[0]["segments"]] == [text, f" the {text} is"]
    assert page.html.count("<script") == page.html.count("</script") == 2


def test_half_a_surrogate_pair_can_be_saved(report, row):
    assert "Good ?" in report([row("+Good \ud83d")]).html.encode().decode()
