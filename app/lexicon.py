"""`wordzoo lexicon`."""

import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from wordzoo.app.arguments import AsJson
from wordzoo.envs import InputError
from wordzoo.envs.files import existing_path, read_text, write_whole
from wordzoo.envs.lexicon.alphabet import Alphabet
from wordzoo.envs.lexicon.languages import LANGUAGES, chosen_alphabet, name_of
from wordzoo.envs.lexicon.reading import MOST_BYTES, WordList, read_word_file

_WORDS_SHOWN = 10


def lexicon(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A word list's path.")],
    language: Annotated[str | None, typer.Option(help=f"One of {', '.join(LANGUAGES)}. The default is en.")] = None,
    alphabet: Annotated[str | None, typer.Option(help="The letters of any other language, in order.")] = None,
    vowels: Annotated[str | None, typer.Option(help="Which of the letters are vowels.")] = None,
    counts: Annotated[str | None, typer.Option(help="A second file, which says how common the words are.")] = None,
    exclude: Annotated[str | None, typer.Option(help="A file of words to leave out, such as names.")] = None,
    encoding: Annotated[str | None, typer.Option(help="The file's encoding, if it is not UTF or cp1252.")] = None,
    columns: Annotated[
        str | None, typer.Option(help="Each column's role, as in skip,word,rank, or words if every cell is a word.")
    ] = None,
    key: Annotated[str | None, typer.Option(help="The key under which a JSON file has its words.")] = None,
    save: Annotated[
        Path | None, typer.Option(help="Write the words and their tiers to this new file, which any command takes.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show how a word list is read."""
    if save and save.exists():
        raise InputError(f"{save} exists already. Give --save a new file's name.")
    letters, counted = chosen_alphabet(language, alphabet, vowels), _path(counts) if counts else None
    listed = read_word_file(_path(file), encoding, columns, key, letters, counted)
    if exclude:
        listed = _without(listed, _path(exclude), letters)
    report = _report(listed, letters)
    if save:
        rows = zip(map(letters.read_spelling, listed.spellings), listed.tiers.tolist(), strict=True)
        write_whole(save, b"word,tier\n", "".join(f"{word},{tier}\n" for word, tier in rows).encode())
    if as_json:
        print(json.dumps(report, indent=2))
        return
    left_out = [f"{each['count']:,} {each['reason']}, such as {each['example'][:40]!r}" for each in report["left_out"]]
    lines: dict[str, list[Any]] = {
        "words": [f"{report['words']:,}"],
        "language": [] if letters.is_english else [f"{name_of(letters)}, with the vowels {letters.vowels}"],
        "encoding": [report["encoding"]],
        "form": [report["form"]],
        "title": [repr(title[:80]) for title in report["titles"]],
        "header": [repr(", ".join(report["header"]))] if report["header"] else [],
        "columns": [",".join(report["columns"])],
        "tiers from": [report["tiers_from"]],
        "repeats": [f"{report['repeats']:,}"],
        "left out": left_out or ["nothing"],
        "commonest": [" ".join(report["commonest"])],
        "rarest": [" ".join(report["rarest"])],
        "check": report["doubts"],
        "saved": [save] if save else [],
    }
    for label, values in lines.items():
        for value in values:
            print(f"{label:<12}{value}")


def _path(text: str) -> Path:
    return existing_path(text) or Path(text)


def _without(listed: WordList, path: Path, alphabet: Alphabet) -> WordList:
    """The file is read as plain words, since the reader of lists would take its names for entries to skip."""
    words = map(alphabet.fold, re.split(r"[\s,;]+", read_text(path, "file of words to leave out", MOST_BYTES)))
    kept = ~np.isin(listed.spellings, alphabet.spell_all(filter(alphabet.holds, words)))
    if not kept.any():
        raise InputError(f"No word is left once those in {path} are taken out.")
    if kept.all():
        return replace(listed, doubts=[*listed.doubts, f"None of the words in {path.name} is in the list."])
    reason, first = f"named in {path.name}", alphabet.read_spelling(listed.spellings[~kept][0])
    return replace(
        listed,
        spellings=listed.spellings[kept],
        tiers=listed.tiers[kept],
        commonness=listed.commonness[kept],
        left_out=listed.left_out + Counter({reason: int((~kept).sum())}),
        examples=listed.examples | {reason: first},
    )


def _report(listed: WordList, alphabet: Alphabet) -> dict[str, Any]:
    commonest_first = listed.spellings[np.argsort(-listed.commonness, kind="stable")]
    shown = min(_WORDS_SHOWN, (len(commonest_first) + 1) // 2)
    return {
        "words": len(listed.spellings),
        "alphabet": alphabet.letters,
        "vowels": alphabet.vowels,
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
        "commonest": [*map(alphabet.read_spelling, commonest_first[:shown])],
        "rarest": [*map(alphabet.read_spelling, commonest_first[::-1][:shown])],
        "doubts": listed.doubts,
    }
