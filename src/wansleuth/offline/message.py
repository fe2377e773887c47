"""A message as tokens. Each value that is read claims its tokens, which from then on show as a label like @site."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from wansleuth.names.spelling import fold, words

_LONGEST_MESSAGE = 20_000
_CONTEXT_WORDS = 12
_PUNCTUATION = str.maketrans(dict.fromkeys("’‘´ʼ", "'") | dict.fromkeys("‐‑‒–—−", "-") | {"\r": "\n"})
_ESCAPE = re.compile(r"\\(?=[^\w\\]|_)")
_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\([^()\s]{1,500}\)")
_TAG = re.compile(r"</?(?:p|br|b|i|em|strong|code|pre|li|ul|ol|div|span) ?/?>|```[a-z]{1,10}(?=\n)")
_TABLE_RULE = re.compile(r"[|: ]*-[-|: ]*")
_TOKEN = re.compile(
    r"""
      (?P<scheme>[a-z]{2,6})://
    | (?P<email>(?<![\w.+-])[\w.+-]{1,64}@[a-z][\w-]{0,63}(?:\.[\w-]{1,63}){1,4})
    | (?P<stray>(?<![\w:])(?:[0-9a-f]{2}[:-]){5}[0-9a-f]{2}(?![\w:]))
    | (?P<ipv6>\[[0-9a-f:.]{3,45}\](?::[0-9]{1,9})?
        | (?<![\w])(?=[0-9a-f:]{0,39}::|(?:[0-9a-f]{1,4}:){4})(?:[0-9a-f]{1,5}:|::)[0-9a-f:]{1,40}
          (?:(?:\.[0-9]{1,3}){3})?(?:/[0-9]{1,4})?(?![a-z0-9]))
    | (?P<ipv4>[0-9]{1,4}\.[0-9]{1,4}(?:\.(?:[0-9]{1,9}|x{1,3}(?![a-z])|\*)){1,6}(?![a-z0-9])
        (?:\ ?/\ ?[0-9]{1,4}(?![0-9]|\.[0-9]))?(?::[0-9]{1,9}(?![0-9]|\.[0-9]))?(?:-[0-9]{1,3}(?![0-9]|\.[0-9]))?)
    | (?P<figure>[0-9]{1,4}[-/][0-9]{1,2}[-/][0-9]{1,4}(?:t[0-9:]{5,8}z?)?|[0-9]{1,2}(?::[0-9]{2}){1,2}(?![0-9])
        | [0-9]{1,9}(?:[.,][0-9]{1,9})?\ ?%)
    | (?P<arrow><?[-=]{1,4}>{1,2}|[→⇒➡➔➜⟶↔⇄]|(?<=[\w\ ])>{1,2}|<>)
    | (?P<back><[-=]{1,4}|[←⬅⟵])
    | (?P<word>[^\W_]+(?:(?:[-_']|\.(?![0-9]+\.[0-9]))(?![0-9]{1,3}\.[0-9]{1,3}\.[0-9])[^\W_]+){0,12})
    | (?P<mark>[,;!?()\n👍👎✅]|\.(?!\w))
    """,
    re.VERBOSE | re.IGNORECASE,
)
_VALUE_AFTER_KEY = re.compile(r"(?i)(vpn|vrf|port|puerto|tcp|udp|flow|flujo|trace)[-_.]?(?:id[-_]?)?([0-9]+)")
_SITE_AND_ID = re.compile(r"(?i)(site|sitio)[-_]?(?:id[-_]?)?([0-9]+)")
_AMOUNT_AND_UNIT = re.compile(r"(?i)([0-9]+(?:\.[0-9]+)?)-?([a-z]+)(?:-long)?")
_RANGE = re.compile(r"([0-9]+)-([0-9]+)")
_PLAIN_COMPOUND = re.compile(r"[^\W0-9_]+(?:[-_][^\W0-9_]+)+|.+-(?:to|a)-.+")
_SHORT_FOR_IS = words("what it that where there how who here let he she")
_MARKS = {"\n": ";", "!": ".", "👍": "ok", "✅": "ok", "👎": "no"}


@dataclass(frozen=True)
class Token:
    kind: str
    """word, number, ipv4, ipv6, scheme, mark, or one of the kinds that hold no value."""
    text: str
    typed: str
    start: int
    gap: str
    """What stands between the previous token and this one."""


class Message:
    """The tokens of a `cleaned` text. `is_name` tells which compound words to keep whole.

    Each of `spans` is one token: where it starts and ends, and its kind.
    """

    def __init__(self, text: str, is_name: Callable[[str], bool], spans: Iterable[tuple[int, int, str]] = ()) -> None:
        self.text, self.tokens, done = text, list[Token](), 0
        for start, end, kind in [*sorted(spans), (len(text), len(text), "")]:
            if start >= done:
                self.tokens += _tokens(text, done, start, is_name)
                self.tokens += [Token(kind, f"@{kind}", text[start:end], start, " ")] if kind else []
                done = end
        self._shown = [token.text for token in self.tokens]
        self._claimed: set[int] = set()

    def claim(self, start: int, end: int, label: str) -> None:
        self._shown[start:end] = [label] + [""] * (end - start - 1)
        self._claimed.update(range(start, end))

    def free(self, *kinds: str) -> Iterator[tuple[int, Token]]:
        """The tokens of these kinds that are still unclaimed when their turn comes."""
        return ((at, token) for at, token in enumerate(self.tokens) if self.is_free(at, *kinds))

    def is_free(self, at: int, *kinds: str) -> bool:
        return 0 <= at < len(self.tokens) and at not in self._claimed and self.tokens[at].kind in kinds

    def word(self, at: int) -> str:
        """What shows at a position; nothing outside the message."""
        return self._shown[at] if 0 <= at < len(self._shown) else ""

    def before(self, at: int) -> str:
        shown = filter(None, (self._shown[index] for index in range(at - 1, -1, -1)))
        return " ".join(reversed(list(islice(shown, _CONTEXT_WORDS))))

    def after(self, end: int) -> str:
        shown = filter(None, (self._shown[index] for index in range(end, len(self._shown))))
        return " ".join(islice(shown, _CONTEXT_WORDS))

    def line(self, start: int = 0, end: int | None = None) -> str:
        return " ".join(filter(None, self._shown[start:end]))

    def typed(self, start: int, end: int) -> str:
        last = self.tokens[end - 1]
        return self.text[self.tokens[start].start : last.start + len(last.typed)]


def cleaned(text: str) -> str:
    text = unicodedata.normalize(
        "NFKC", html.unescape(_ESCAPE.sub("", text[:_LONGEST_MESSAGE]).replace("&#", "& #")).translate(_PUNCTUATION)
    )
    text = "".join(letter for letter in text[:_LONGEST_MESSAGE] if unicodedata.category(letter) != "Cf")
    return _table_as_list(_TAG.sub("\n", _LINK.sub(r"\1", text)))


def _table_as_list(text: str) -> str:
    """Puts each heading of a one-row Markdown table beside its value."""
    lines = [*text.split("\n"), ""]
    for at in range(1, len(lines) - 2):
        if "|" in lines[at] and "|" not in lines[at + 2] and _TABLE_RULE.fullmatch(lines[at][:200]):
            cells = zip(lines[at - 1].split("|"), lines[at + 1].split("|"), strict=False)
            lines[at - 1 : at + 2] = ["; ".join(f"{head}: {value}" for head, value in cells if value.strip()), "", ""]
    return "\n".join(lines).strip()


def _tokens(text: str, end: int, stop: int, is_name: Callable[[str], bool]) -> Iterator[Token]:
    for found in _TOKEN.finditer(text, end, stop):
        kind = found.lastgroup or "stray"
        if found[0] == "\n" and (":" in text[end : found.start()] or text[end - 1] == "\n"):
            continue
        pieces = _pieces(found[0], is_name) if kind == "word" else [found[kind]]
        for piece in pieces:
            start = text.index(piece, max(end, found.start()))
            piece_kind = "number" if piece.isascii() and piece.isdigit() and len(piece) <= 12 else kind
            yield Token(piece_kind, _shown(kind, piece), piece, start, text[end:start])
            end = start + len(piece)


def _pieces(word: str, is_name: Callable[[str], bool]) -> list[str]:
    if word.isalpha() or word.isdigit():
        return [word]
    if glued := _VALUE_AFTER_KEY.fullmatch(word):
        return list(glued.groups())
    if is_name(word):
        return [word]
    if glued := _SITE_AND_ID.fullmatch(word) or _AMOUNT_AND_UNIT.fullmatch(word) or _RANGE.fullmatch(word):
        return list(glued.groups())
    if _PLAIN_COMPOUND.fullmatch(word) and not (word.isupper() and "_" in word):
        return re.split(r"-(to|a)-" if any(map(str.isdigit, word)) else "[-_]", word)
    return [word]


def _shown(kind: str, typed: str) -> str:
    if kind == "mark":
        return _MARKS.get(typed, typed)
    if kind not in ("word", "scheme", "ipv4", "ipv6"):
        return {"arrow": "->", "back": "<-"}.get(kind, "@figure")
    text = fold(typed).replace(" ", "")
    if text.endswith("'s") and text[:-2] not in _SHORT_FOR_IS:
        return text[:-2]
    return text.replace("'", "")
