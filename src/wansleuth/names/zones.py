"""The time zone that someone wrote after a clock. One that could be several is never guessed."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

# Hours east of UTC.
_OFFSETS = {
    0: "z utc gmt wet",
    1: "cet wat bst",
    2: "cest eet sast",
    3: "eest msk idt",
    5: "pkt",
    7: "ict wib",
    8: "sgt hkt awst myt pht",
    9: "jst kst",
    9.5: "acst",
    10: "aest",
    10.5: "acdt",
    11: "aedt",
    12: "nzst",
    13: "nzdt",
    -3: "brt",
    -4: "edt",
    -5: "est cdt",
    -6: "mdt",
    -7: "mst pdt",
    -8: "pst akdt",
    -9: "akst",
    -10: "hst",
}
_FIXED = {name: timezone(timedelta(hours=hours)) for hours, names in _OFFSETS.items() for name in names.split()}
# India, Ireland or Israel; Chicago, China or Cuba; Halifax or Arabia; and so on.
_AMBIGUOUS = ("ist", "cst", "west", "ast", "adt", "gst", "sst", "amt", "clt", "nst")
_REGIONS = {
    "America/New_York": ("et", "eastern"),
    "America/Chicago": ("ct", "central"),
    "America/Denver": ("mt", "mountain"),
    "America/Los_Angeles": ("pt", "pacific"),
    "Europe/London": ("uk",),
    "Asia/Kolkata": ("india",),
}
_BY_REGION = {word: name for name, words in _REGIONS.items() for word in words}
_OWN = ("local", "my", "our", "site", "office")

_OFFSET = r"[+-]\d\d?(?::?\d\d)?"
_AREAS = (
    "africa|america|antarctica|arctic|asia|atlantic|australia|brazil|canada|chile|etc|europe|indian|mexico|pacific|us"
)
_ABBREVIATIONS = "|".join(
    sorted([*_FIXED, *_AMBIGUOUS, "et", "ct", "mt", "pt", "eastern", "pacific"], key=len, reverse=True)
)
PATTERN = (
    rf"(?:utc|gmt) ?{_OFFSET}|\+\d\d:?\d\d|(?:{_AREAS})(?:/[a-z_]+(?:-[a-z]+)*(?:[+-]\d\d?)?){{1,2}}"
    r"|(?:(?:new|los|sao|hong|buenos) )?(?!(?:last|next|this|that|each|every|first|the|any|lunch|on|in) )[a-z]+ time"
    r"(?= *(?:$|[.,;?!)]|(?:yesterday|today|on|to|and|until)\b))"
    rf"|hora (?:de [a-z]+|local)|(?!et \d)(?:{_ABBREVIATIONS})"
)


def zone_named(name: str, own: tzinfo, now: datetime) -> tzinfo | None:
    """`name` is folded, and fits PATTERN. None where it is unknown, or could be several."""
    # People in Madrid write CET all year, and mean their own clock.
    own_names = {(now + timedelta(days)).astimezone(own).tzname() for days in (0, 120, 240)} - {"UTC", "GMT"}
    word = re.sub(r"^hora (de )?| time$", "", name)
    if word.upper() in own_names or word in _OWN:
        return own
    if offset := re.fullmatch(r"(?:utc|gmt)? ?([+-])(\d\d?):?(\d\d)?", word):
        hours, minutes = int(offset[2]), int(offset[3] or 0)
        length = timedelta(hours=hours, minutes=minutes)
        return timezone(length if offset[1] == "+" else -length) if hours <= 14 and minutes < 60 else None
    if word in _FIXED:
        return _FIXED[word]
    key = _BY_REGION.get(word) or _zone_keys().get(word.replace(" ", "_"))
    return ZoneInfo(key) if key else None


@cache
def _zone_keys() -> dict[str, str]:
    """Each zone by its name, and by its city's."""
    keys = sorted(available_timezones())
    return {key.rpartition("/")[2].lower(): key for key in keys} | {key.lower(): key for key in keys}
