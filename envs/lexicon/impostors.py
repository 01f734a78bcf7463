"""Files that are plainly not word lists, such as what a failed download leaves."""

import re
from http import HTTPStatus

from wordzoo.envs.errors import InputError

_START = 20_000
_LONGEST_ERROR = 400
_STATUSES = "|".join(re.escape(status.phrase) for status in HTTPStatus if status >= 400 and " " in status.phrase)
_SERVER_ERROR = re.compile(
    rf"(?i:\b({_STATUSES}|access denied|does not exist|error code|rate limit|no such (file|key)))"
    r"|(?i:\bHTTP\b.*\b[45]\d\d[: ])"
    r"|\A\W*([45]\d\d\W+)?(Forbidden|Unauthorized|Gone)\W*\Z|\AError:"
)
_KINDS = {
    r"\s*<(!--|!doctype|\?xml|(html|head|body|meta|div|title|error)\b)": "is a web page or XML. Download the raw list.",
    r"version https://git-lfs": "is a Git LFS pointer. Fetch the list with `git lfs pull`.",
    r"\{\\rtf": "is rich text. Save it as plain text.",
    r"%PDF-": "is a PDF. Save its words as plain text.",
    r"\s*\d+[ \t]*\n(?:[^\n]*\n){0,200}?[^\W\d][\w'.-]*/\w": (
        "is a Hunspell dictionary, which lacks inflections. Expand it with `unmunch` first."
    ),
}


def refuse_impostors(text: str, subject: str) -> None:
    for pattern, verdict in _KINDS.items():
        if re.match(pattern, text[:_START], re.IGNORECASE):
            raise InputError(f"{subject} {verdict}")
    if len(text) < _LONGEST_ERROR and text.strip().count("\n") < 2 and _SERVER_ERROR.search(text):
        raise InputError(f"{subject} is an error message, as a failed download leaves. Download it again.")
