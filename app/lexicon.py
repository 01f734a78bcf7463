"""`wordzoo lexicon`."""

import json
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from wordzoo.app.arguments import AsJson
from wordzoo.envs.files import existing_path
from wordzoo.envs.lexicon.alphabet import ENGLISH
from wordzoo.envs.lexicon.reading import WordList, read_word_file

_WORDS_SHOWN = 10


def lexicon(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A word list's path.")],
    encoding: Annotated[str | None, typer.Option(help="The file's encoding, if it is not UTF or cp1252.")] = None,
    columns: Annotated[
        str | None, typer.Option(help="Each column's role, as in skip,word,rank, or words if every cell is a word.")
    ] = None,
    key: Annotated[str | None, typer.Option(help="The key under which a JSON file has its words.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show how a word list is read."""
    report = _report(read_word_file(existing_path(file) or Path(file), encoding, columns, key))
    if as_json:
        print(json.dumps(report, indent=2))
        return
    left_out = [f"{each['count']:,} {each['reason']}, such as {each['example'][:40]!a}" for each in report["left_out"]]
    lines = {
        "words": [f"{report['words']:,}"],
        "encoding": [report["encoding"]],
        "form": [report["form"]],
        "title": [ascii(title[:80]) for title in report["titles"]],
        "header": [ascii(", ".join(report["header"]))] if report["header"] else [],
        "columns": [",".join(report["columns"])],
        "tiers from": [report["tiers_from"]],
        "repeats": [f"{report['repeats']:,}"],
        "left out": left_out or ["nothing"],
        "commonest": [" ".join(report["commonest"])],
        "rarest": [" ".join(report["rarest"])],
        "check": report["doubts"],
    }
    for label, values in lines.items():
        for value in values:
            print(f"{label:<12}{value}")


def _report(listed: WordList) -> dict[str, Any]:
    commonest_first = listed.spellings[np.argsort(-listed.commonness, kind="stable")]
    shown = min(_WORDS_SHOWN, (len(commonest_first) + 1) // 2)
    return {
        "words": len(listed.spellings),
        "encoding": listed.encoding,
        "form": listed.form,
        "titles": listed.titles,
        "header": listed.header,
        "columns": listed.columns,
        "tiers_from": listed.tiers_from,
        "repeats": listed.repeats,
        "left_out": [
            {"reason": reason, "count": count, "example": listed.examples[reason]}
            for reason, count in listed.left_out.most_common()
        ],
        "commonest": [*map(ENGLISH.read_spelling, commonest_first[:shown])],
        "rarest": [*map(ENGLISH.read_spelling, commonest_first[::-1][:shown])],
        "doubts": listed.doubts,
    }
