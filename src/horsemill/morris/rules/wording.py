"""Small pieces of the messages. The contest program imports this module, so it imports nothing."""

_LONGEST_QUOTE = 40

#: The dashes that word processors and web pages put in place of a hyphen.
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
#: Characters that take no room, and come along unseen when text is pasted.
INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"

_PLAIN = str.maketrans(
    {**dict.fromkeys(DASHES, "-"), **dict.fromkeys(INVISIBLE, ""), "\u2026": "...", "\u00d7": "x", "½": "1/2"}
)


def plain(text: str) -> str:
    """Notation as it was before a word processor improved it."""
    return text if text.isascii() else text.translate(_PLAIN)


def quote(text: str) -> str:
    """A user's text for a one-line message: cut short, with control characters escaped."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(words: list[str], last: str = "or") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
