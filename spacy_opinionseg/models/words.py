"""What the models take for a word, in any script, and how they spell it."""

import re
import unicodedata

# Written for the standard `re`, which spaCy uses to restore a saved tokenizer. Its `\w` leaves
# out combining marks, so a letter is defined as whatever is not something else.
_SYMBOLS = (
    r"!-/:-@\[-`{-~\xa1-\xa9\xab\xac\xae-\xb4\xb6-\xb9\xbb-\xbf\xd7\xf7\u037e\u0387\u060c\u061b"
    r"\u061f\u06d4\u0964\u0965\u200b\u2010-\u2027\u2030-\u205e\u20a0-\u20c0\u2190-\u2bff"
    r"\u3001-\u303f\ufe10-\ufe6f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65"
    r"\U0001f000-\U0001faff"
)
_UNSPACED = (
    r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Myanmar, Khmer
    r"\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"  # kana, Han
)
_MARKS = (
    r"\u0300-\u036f\u0e31\u0e33-\u0e3a\u0e47-\u0e4e\u0eb1\u0eb3-\u0ebc\u0ec8-\u0ecd\u102b-\u103e"
    r"\u17b4-\u17d3\u20e3\u3099\u309a\ufe00-\ufe0f\uff9e\uff9f"
    r"\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"  # skin tones, flag tags
)
_LETTER = rf"[^\s{_SYMBOLS}{_UNSPACED}]"
_APOSTROPHE = "['’‘´`ʼ]"
_ELIDED = "[cdjlmnst]|qu|(?:jus|lors|puis|quoi)qu|[dn]ell|[ds]?[au]ll|un|quest"
_URL = r"https?://[!-~]+"
_EMOTICON = r"(?:[:;=]['’]?-?(?:[()]+|[dp/\\|\[\]])|</?3|\^_?\^|-_-)(?![\w/])"

WORD = re.compile(
    "(?i)"
    + "|".join(
        [
            _URL,
            _EMOTICON,
            r"(?<!\d)\d+(?:[.,:/]\d+)+",
            rf"(?:{_ELIDED}){_APOSTROPHE}(?={_LETTER})(?![st]\b)",
            rf"{_LETTER}+(?:{_APOSTROPHE}{_LETTER}+)*",
            r"[.!?…。！？]+|-+|\*+",
            r"[\U0001f1e6-\U0001f1ff]{2}",  # a flag
            rf"\S[{_MARKS}]*(?:\u200d\S[{_MARKS}]*)*",
        ]
    )
)
"""A word, a number, an emoticon, a run of stops, or one character of an unspaced script."""

UNSPACED = re.compile(rf"[{_UNSPACED}\u3001-\u303f\uff01-\uff65]")
LINE_BREAK = "¶"

_IS_URL = re.compile(_URL, re.IGNORECASE).match
_IS_EMOTICON = re.compile(_EMOTICON, re.IGNORECASE).fullmatch
_BREAKS = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_ACCENTS_AND_INVISIBLES = re.compile(
    r"[\u0300-\u036f\u0640\u064b-\u0655\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
    r"\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\x00-\x1f\x7f-\x9f]"
)
_INNER_APOSTROPHE = re.compile(rf"(?<=\w){_APOSTROPHE}")
_CONTENT = re.compile(
    r"[^\W_\u0640]|[\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
)
# spaCy's English tokenizer splits these, but not in capitals. Here they are always two words.
_NEGATED = re.compile(
    "(ai|are|ca|did|do|does|had|has|have|is|must|need|was|were|wo|[cw]ould|should)(nt)|(can)(not)"
)
# Unicode normalisation takes quadratic time on a pile of combining marks.
_LONGEST = 1000
_STRETCHED = re.compile(r"(\D)\1{2,}")
_PLAIN_MARKS = str.maketrans("’‘´`ʼ“”„«»–—。、", "'''''\"\"\"\"\"--.,")


def count_line_breaks(text: str) -> int:
    return len(_BREAKS.findall(text))


def normalize(word: str) -> str:
    """One spelling for all cases, accents, apostrophes, normal forms and "soooo"s of a word."""
    if word.isascii() and word.isalpha():
        return _STRETCHED.sub(r"\1\1", word.lower())
    if _IS_URL(word):
        return "http"
    word = unicodedata.normalize("NFKD", word[:_LONGEST].translate(_PLAIN_MARKS))
    # Through upper case, so that Turkish ı and I meet, as they do when a text is capitalised.
    word = _ACCENTS_AND_INVISIBLES.sub("", word).upper().casefold()
    word = unicodedata.normalize("NFC", _INNER_APOSTROPHE.sub("", word))
    return _STRETCHED.sub(r"\1\1", word)


def split_words(token: str) -> list[str]:
    """The normalised words of one token of any tokenizer. White space has none but line breaks."""
    if token.isspace():
        return [LINE_BREAK] if count_line_breaks(token) else []
    words: list[str] = []
    for word in filter(None, map(normalize, WORD.findall(token))):
        negated = _NEGATED.fullmatch(word)
        words += filter(None, negated.groups()) if negated else [word]
    return words


def has_content(text: str) -> bool:
    """Whether there is a letter, a digit, an emoji or an emoticon that could hold an opinion."""
    return bool(_CONTENT.search(text)) or any(map(_IS_EMOTICON, WORD.findall(text)))
