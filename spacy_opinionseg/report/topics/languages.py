"""The function words of each language, and which language's a text uses."""

import re
import runpy
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

import spacy.lang

from ...models.words import normalize
from ..sample import evenly

# A word's roles, as bits. A word with any role is never a topic.
STOP, BEFORE_THING, AFTER_THING, BEFORE_OPINION, AFTER_OPINION = 1, 2, 4, 8, 16
_CUES = {
    "vague": STOP,
    "before_thing": BEFORE_THING,
    "after_thing": AFTER_THING,
    "before_opinion": BEFORE_OPINION,
    "after_opinion": AFTER_OPINION,
}
# A language that wins fewer texts than this has won them by accident.
_MIN_SHARE = 0.03
_TEXTS_TO_SURVEY = 1000


@dataclass(frozen=True, eq=False)
class Language:
    roles: dict[str, int]
    has_cues: bool
    stemmer: str | None
    thing_spelling: re.Pattern[str] | None


@cache
def languages() -> dict[str, Language]:
    cues = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))
    files = {
        path.parent.name: path for path in Path(spacy.lang.__path__[0]).glob("*/stop_words.py")
    }
    # Those with cues come first, and so win ties.
    codes = [*cues, *sorted(files.keys() - cues.keys())]
    return {code: _language(files[code], cues.get(code, {})) for code in codes}


def _language(stop_words_file: Path, cues: dict[str, str]) -> Language:
    # Importing the module would also build each language's tokenizer rules, which takes seconds.
    stop_words = runpy.run_path(str(stop_words_file))["STOP_WORDS"]
    roles = dict.fromkeys(map(normalize, stop_words), STOP)
    for name, role in _CUES.items():
        for word in map(normalize, cues.get(name, "").split()):
            roles[word] = roles.get(word, 0) | role
    spelling = re.compile(cues["thing_spelling"]) if "thing_spelling" in cues else None
    return Language(roles, bool(cues), cues.get("stemmer"), spelling)


@cache
def _languages_by_word() -> dict[str, list[Language]]:
    by_word = defaultdict(list)
    for language in languages().values():
        for word in filter(str.isalpha, language.roles):
            by_word[word].append(language)
    return dict(by_word)


def identify(texts: Iterable[Iterable[str]]) -> list[Language]:
    """The language of each list of normalised words: the one with most function words in it."""
    by_word = _languages_by_word()
    votes = [
        Counter(chain.from_iterable(map(by_word.__getitem__, by_word.keys() & words)))
        for words in texts
    ]
    overall: Counter[Language] = Counter(dict.fromkeys(languages().values(), 0))
    for vote in votes:
        overall.update(vote)
    ranked = [language for language, _ in overall.most_common()]
    # Some of the texts show which languages are present; the rest choose among those alone.
    spread = evenly(votes, _TEXTS_TO_SURVEY)
    wins = Counter(_best(vote, ranked) for vote in spread)
    present = [language for language, n in wins.most_common() if n >= _MIN_SHARE * len(spread)]
    return [_best(vote, present or ranked) for vote in votes]


def _best(vote: Counter[Language], candidates: Sequence[Language]) -> Language:
    return max(candidates, key=vote.__getitem__)
