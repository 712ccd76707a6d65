import html
import json
from itertools import groupby
from operator import itemgetter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_opinionseg.errors import InputError


def webvtt(*payloads):
    """Cues of two seconds each, one after another."""
    cues = [f"00:{2 * n:02}.000 --> 00:{2 * n + 2:02}.000\n{p}" for n, p in enumerate(payloads)]
    return "\n\n".join(["WEBVTT", *cues])


def when(record, words):
    start = record.text.index(words)
    return tuple(record.timeline.locate(start, start + len(words)).values())


def test_srt_cues_join_into_one_text_without_their_markup(read):
    [record] = read(
        "t.srt",
        "\ufeff1\r\n00:00:01,000 --> 00:00:03,000 X1:1\r\n{\\an8}<i>The room\r\nwas</i>\r\n\r\n"
        '2\r\n01:00:03,500 --> 01:00:05,000\r\n<font color="red">great</font> [laughs] <3\r\n'
        "3\r\n01:00:05,000 --> 01:00:06,000\r\n2024\r\n\r\nwas worse\r\n",
    )
    assert record.text == "The room was great <3 2024 was worse"
    assert when(record, "The room was great <3") == (1, 3605)


@pytest.mark.parametrize("newline", ["\r\r\n", "\n\n"])
def test_doubled_line_ends_do_not_make_text_of_cue_numbers(read, newline):
    content = "1\n00:00:01,000 --> 00:00:02,000\n2024\n\n2\n00:00:02,000 --> 00:00:03,000\nwas bad"
    assert read("t.srt", content.replace("\n", newline))[0].text == "2024 was bad"


def test_webvtt_blocks_that_are_not_cues_are_not_text(read):
    content = (
        "WEBVTT A title\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nREGION\nid:a\n\n"
        "NOTE two\nlines\n\nfirst cue\n00:01.000 --> 00:02.000 align:start\n"
        "<c.loud>Fish</c> &amp; chips &lt;b&gt;\n\nNOTE again\n\n"
        "00:00:02.000 --> 00:00:03.000\n<ruby>最<rt>さい</rt></ruby>\n高\n"
    )
    assert read("t.vtt", content)[0].text == "Fish & chips <b> 最高"


@pytest.mark.parametrize(
    ("payloads", "speaker"),
    [
        (["<v Ann>I liked</v>", "<v.loud Ann>it</v> <v Bo Li>I did not"], ("Bo Li",)),
        (["Ann: I liked", "Ann: it", "Bo Li: I did not"], ("Bo Li",)),
        (["[SPEAKER_00]: I liked", "it", "[SPEAKER_01]: I did", "not"], ("SPEAKER_01",)),
        (["- I liked it\n- I did not"], ()),
        (["&gt;&gt; I liked", "it", ">> I did not"], ()),
    ],
)
def test_a_change_of_speaker_is_a_blank_line(read, payloads, speaker):
    [record] = read("t.vtt", webvtt(*payloads))
    assert record.text == "I liked it\n\nI did not"
    assert when(record, "I did not")[2:] == speaker


def test_a_colon_or_a_repeat_in_plain_speech_is_kept(read):
    payloads = ["One thing: it broke.", "No.", "No.", "-5 degrees"]
    assert read("t.vtt", webvtt(*payloads))[0].text == " ".join(payloads)


@pytest.mark.parametrize(
    "payloads",
    [
        [" \nthe<00:00.500><c> food</c>", "the food\n ", "the food\nwas cold", "was cold\nagain"],
        ["the", "the food", "the food was", "the food was cold", "again"],
        ["<u>the</u> food", "the <u>food</u>", "<u>was</u> cold again", "was <u>cold</u> again"],
    ],
)
def test_rolling_captions_count_once(read, payloads):
    assert read("t.vtt", webvtt(*payloads))[0].text == "the food was cold again"


def test_times_within_a_cue_come_from_its_timestamps_or_its_length(read):
    [record] = read("t.vtt", webvtt("good <00:01.700>bad", "abcd efghi"))
    assert when(record, "bad") == (1.7, 2)
    assert when(record, "efghi") == (3, 4)


WORDS = st.text(
    st.characters(categories=["Ll", "Nd"], max_codepoint=0x500) | st.just("&"), min_size=1
)
LINES = st.lists(WORDS, min_size=1, max_size=4).map(" ".join)


@settings(settings.get_profile("files"))
@given(
    cues=st.lists(st.lists(LINES, min_size=1, max_size=2), max_size=6),
    suffix=st.sampled_from(["srt", "vtt"]),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    frame=st.sampled_from(["%s", "<i>%s</i>", " %s "]),
)
def test_any_subtitles_give_every_word_once_at_its_time(read, cues, suffix, newline, frame):
    mark = "," if suffix == "srt" else "."
    lines = [] if suffix == "srt" else ["WEBVTT", ""]
    for n, cue in enumerate(cues):
        lines += [str(n + 1), f"00:{n:02}:00{mark}250 --> 00:{n:02}:30{mark}000"]
        lines += [*(frame % html.escape(line) for line in cue), ""]
    [record] = read(f"t.{suffix}", newline.join(lines))
    spoken = [" ".join(cue) for cue in cues]
    assert record.text == " ".join(spoken)
    start = 0
    for n, words in enumerate(spoken):
        times = record.timeline.locate(start, start + len(words))
        assert times == {"start_time": 60 * n + 0.25, "end_time": 60 * n + 30}
        start += len(words) + 1


@settings(settings.get_profile("files"))
@given(
    turns=st.lists(st.tuples(st.sampled_from(["ANN", "BO LI"]), LINES), min_size=1, max_size=6),
    frame=st.sampled_from(["<v {}>{}</v>", "<v.loud {}>{}", "{}: {}"]),
)
def test_any_turns_keep_their_speakers(read, turns, frame):
    cues = [
        f"{n:02}:00.000 --> {n:02}:30.000\n{frame.format(speaker, html.escape(words))}"
        for n, (speaker, words) in enumerate(turns)
    ]
    [record] = read("t.vtt", "\n\n".join(["WEBVTT", *cues]))
    start = 0
    for speaker, group in groupby(turns, key=itemgetter(0)):
        words = " ".join(map(itemgetter(1), group))
        assert record.text[start:].partition("\n\n")[0] == words
        assert record.timeline.locate(start, start + len(words))["speaker"] == speaker
        start += len(words) + 2
    assert start == len(record.text) + 2


@pytest.mark.parametrize(
    "transcript",
    [
        {
            "segments": [
                {"start": 0, "end": 2, "text": " Good"},
                {"start": 2, "end": 5, "text": " bad"},
            ]
        },
        {"chunks": [{"timestamp": [0, 2], "text": " Good"}, {"timestamp": [2, 5], "text": " bad"}]},
        {
            "transcription": [
                {"offsets": {"from": 0, "to": 2000}, "text": " Good"},
                {"offsets": {"from": 2000, "to": 5000}, "text": " bad"},
            ]
        },
    ],
)
def test_each_layout_of_whisper_json(read, transcript):
    [record] = read("t.json", json.dumps(transcript))
    assert (record.text, when(record, "bad")) == ("Good bad", (2, 5))


def test_word_times_and_speakers_are_used_where_whisper_has_them(read):
    words = [
        {"word": " Good,", "start": 0.5, "end": 1, "speaker": "A"},
        {"word": "10"},
        {"word": "times.", "start": 3, "end": 4, "speaker": "A"},
        {"word": "Bad.", "start": 8, "end": 9, "speaker": "B"},
    ]
    segment = {"start": 0, "end": 10, "text": " Good, 10 times. Bad.", "words": words}
    [record] = read("t.json", json.dumps({"segments": [segment]}))
    assert record.text == "Good, 10 times.\n\nBad."
    assert when(record, "Good,") == (0.5, 1, "A")
    assert when(record, "10") == (1, 3, "A")
    assert when(record, "Bad.") == (8, 9, "B")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.srt", "Just some text\n", "line 1 should be a cue's times"),
        ("t.vtt", webvtt("Good") + "\n\n00:05.000 -> 00:06.000\nBad", "line 6 should be"),
        ("t.srt", "1\n00:00:05,000 --> 00:00:01,000\nBad\n", "line 2 ends before it starts"),
        ("t.json", '[{"text": "Good"}]', "not a transcript.*jsonl"),
        ("t.json", '{"segments":\n[', "line 2 is not JSON"),
        ("t.json", '{"segments": [{"text": "Good"}]}', "segment 1 lacks"),
    ],
)
def test_mistakes_are_named_with_their_place(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)
