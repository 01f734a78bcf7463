"""Taking the Markdown, HTML, LaTeX and JSON out of a reply, so that no sign splits a word or joins two."""

import html
import re

_TAG = re.compile(r"<(/?)([a-z][\w:-]{0,30})(?:\s[^<>]{0,200}=[^<>]{0,200}|\s?/)?>", re.IGNORECASE)
_WITHIN_WORDS = {"b", "i", "u", "em", "strong", "mark", "span", "font", "sub", "sup"}
_LINE_BREAKS = {"br", "hr", "p", "div", "li", "tr"}
_REPLACEMENTS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"\x1b\[[\d;]{0,20}m|[\u00ad\u200b-\u200d\u2060\ufeff]", ""),  # terminal colours and invisible characters
        (r"~~[^~\n]{1,200}~~|<(del|strike)>[^\n]{0,200}?</\1>|<!--[^\n]{0,200}?-->", " "),  # what was struck out
        (r"<\|\w{1,30}\|>|\r\n?|\\n(?![a-z]{1,20}\{)|\\\\", "\n"),  # a model's own tokens, and escaped line breaks
        (r"```\w{1,20}\n(?!\s{0,8}```)", "\n"),  # a fence's language, unless it is all that the fence holds
        (r"\]\([^()\s]{0,200}[/.#][^()\s]{0,200}\)|\[\^?\d{1,3}\](?![a-o])", " "),  # a link's target, and a footnote
        (r"\\(?:to|rightarrow)\b", "->"),
        (r"\\q?quad\b|\\[()\[\],;:! ]", " "),
        (r"\\(?:(?:text)?color\{\w{1,20}\}|[a-z]{1,20}(?= ?\{))", ""),
        ("\uff1a", ":"),
    ]
]
_SIGNS_WITHIN_WORDS = re.compile(r"[*`{}\[\]\\]")  # CA**T**S and CA[R]T are one word each
_SIGNS_BETWEEN_WORDS = re.compile(r"(?<!-)>|[\"'“”\u2018\u2019«»$_<#|~]")
_SPACES = re.compile(r"[^\S\n]+")


def without_markup(text: str) -> str:
    """Return the words of a text and their punctuation, with its lines kept and single spaces within them."""
    text = html.unescape(text)
    for pattern, replacement in _REPLACEMENTS:
        text = pattern.sub(replacement, text)
    text = _SIGNS_BETWEEN_WORDS.sub(" ", _SIGNS_WITHIN_WORDS.sub("", _without_tags(text)))
    return _SPACES.sub(" ", text).strip()


def _without_tags(text: str) -> str:
    """A tag that is never closed is kept, since <CATS> and <draw> are moves in angle brackets."""
    closed = {name.lower() for slash, name in _TAG.findall(text) if slash}

    def replacement(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        if name in _LINE_BREAKS and (name in closed or len(name) > 1):
            return "\n"
        return tag[0] if name not in closed else "" if name in _WITHIN_WORDS else " "

    return _TAG.sub(replacement, text)
