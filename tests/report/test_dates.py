from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_opinionseg.errors import InputError


@pytest.fixture(scope="module")
def dated(report, row):
    def dated(values, **options):
        return report([row("+Good.", Day=value) for value in values], date_column="day", **options)

    return dated


def days(page):
    return [text.get("day") for text in page.sample]


def test_spellings_of_one_day_agree(dated):
    spellings = [
        date(2024, 3, 25),
        datetime(2024, 3, 25, 23, 59),
        datetime(2024, 3, 25, 12, tzinfo=UTC),
        *("2024-03-25", " 2024-03-25 10:30 ", "2024-03-25T10:30:00.123Z", "2024-03-25 10:30 UTC"),
        *("2024-03-26T01:00:00+05:30", "2024/3/25", "2024.03.25", "2024年3月25日", "2024. 3. 25."),
        *("25/03/2024", "25.3.24", "25. 3. 2024", "25-03-2024 14:05", "3/25/2024 2:05:09 PM"),
        *("25 Mar 2024", "March 25th, 2024", "25-Mar-24", "March 25, 2024 at 9:15 am"),
        *("Mon Mar 25 10:00:00 +0000 2024", "Mon, 25 Mar 2024 10:00:00 GMT"),
        *("25 mars 2024", "25. März 2024", "25 de marzo de 2024", "25 Μαρτίου 2024"),
        *("Rédigé le 25 mars 2024", "Reviewed in the United States on March 25, 2024"),
        *("Rezension aus Deutschland vom 25. März 2024", "Reviewed on 25 March 2024"),
        *("Calificado en España el 25 de marzo de 2024", "Posted on the 25th of March 2024"),
        *("Posted 2024-03-25", "10.30 25.03.2024", "24年3月25日", "２０２４／０３／２５"),
        *("25\u200f/3\u200f/2024", "Mon Mar 25 10:00:00 CET 2024", 20240325103000, 202403251030),
        *(20240325, "20240325", 45376, "45376,5", 1711360800, "1711360800000", 1711360800.5),
    ]
    read = dict(zip(map(repr, spellings), days(dated(spellings)), strict=True))
    assert read == dict.fromkeys(read, "25 Mar 2024")


def test_an_instant_has_one_day_however_it_is_spelled(dated):
    spellings = [
        *("2024-03-25T23:30:00-05:00", "2024/03/25 23:30 -0500", "03/25/2024 11:30 PM -05:00"),
        *("Mon, 25 Mar 2024 23:30:00 -0500", "Mon Mar 25 2024 23:30:00 GMT-0500 (Central Time)"),
        *("03/27/2024 12:30 AM UTC+9", 1711427400),
    ]
    assert days(dated(spellings)) == ["26 Mar 2024"] * len(spellings)


def test_a_months_name_is_not_taken_for_a_word_of_another_language(dated):
    """In English SET is a time zone, and in French "mar" is Tuesday."""
    assert days(dated(["5 set 2024"])) == ["5 Sep 2024"]
    assert days(dated(["5 avril 2024", "Mar 5, 2024"])) == ["5 Apr 2024", "5 Mar 2024"]


@settings(max_examples=15)
@given(
    st.lists(st.dates(date(1990, 1, 1), date(2040, 1, 1)), min_size=1, max_size=20),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%Y/%m/%d %H:%M"]),
)
def test_one_telling_date_settles_the_order_for_those_before_it(dated, dates, pattern):
    dates = [*dates, date(2020, 1, 31)]
    spelled, plain = dated(day.strftime(pattern) for day in dates), dated(dates)
    assert spelled.html == plain.html


def test_an_ambiguous_order_names_both_options(dated):
    with pytest.raises(InputError, match=r"'Day' has '01/02/2024'.*--day-first or --month-first"):
        dated(["01/02/2024", "03/03/2024"])
    assert days(dated(["01/02/2024"], day_first=True)) == ["1 Feb 2024"]
    assert days(dated(["01/02/2024"], day_first=False)) == ["2 Jan 2024"]


def test_contradictions_are_refused(dated):
    with pytest.raises(InputError, match=r"'01/31/2024'.*pass --month-first"):
        dated(["01/02/2024", "01/31/2024"], day_first=True)
    with pytest.raises(InputError, match="both '31/01/2024' and '01/31/2024'"):
        dated(["01/02/2024", "01/31/2024", "31/01/2024"])


def test_each_file_has_its_own_order(report, row):
    files = {"uk.csv": ["01/02/2024", "20/02/2024"], "us.csv": ["01/02/2024", "02/20/2024"]}
    rows = [{**row("+Good.", day=day), "source": name} for name in files for day in files[name]]
    assert days(report(rows, date_column="day"))[::2] == ["1 Feb 2024", "2 Jan 2024"]


def test_texts_without_a_date_are_accounted_for(dated):
    page = dated(["2024-03-25", "", None, "unknown", "2024-02-30", "0001-01-01", "March 25"])
    assert "6 texts whose Day is empty or not a date, such as unknown" in page.text("trend")
    assert "7 texts" in page.text("overall")


@pytest.mark.parametrize("values", [[1, 2, 5], [f"user{n}" for n in range(9)] * 3, range(10**9)])
def test_a_column_of_something_else_is_refused(report, row, values):
    with pytest.raises(InputError, match="'day' has values that are not dates"):
        report((row("+Good.", day=value) for value in values), date_column="day")


@pytest.mark.parametrize(
    ("span", "first"),
    [(20, "3 Jan 2024"), (150, "1 Jan 2024"), (700, "Jan 2024"), (2500, "Q1 2024"), (8000, "2024")],
)
def test_periods_suit_the_span_and_count_every_text(dated, span, first):
    page = dated(date(2024, 1, 3) + timedelta(days=span * n // 1000) for n in range(1000))
    assert page.periods[0].startswith(f"{first}: ")
    assert sum(int(period.split(": ")[1].split()[0]) for period in page.periods) == 1000


def test_months_are_not_shown_as_days(dated):
    page = dated(["2024-01", "02/2024", "April 2024"])
    assert [period.split(",")[0] for period in page.periods] == [
        *("Jan 2024: 1 text", "Feb 2024: 1 text", "Mar 2024: 0 texts", "Apr 2024: 1 text")
    ]


def test_a_stray_date_does_not_flatten_the_chart(dated):
    page = dated(["1970-01-01"] + [date(2024, 1 + n % 12, 15) for n in range(300)])
    assert [period.split(":")[0] for period in page.periods[:3]] == ["Jan 1970", "…", "Jan 2024"]
