"""Make the shipped word list and its notice from SCOWL 2020.12.07 (Debian's package `scowl`).

    python scripts/build_word_list.py [--words DIR] [--readme FILE] [--out DIR]

The games are defined by this list, so a change to the result needs new env versions.
"""

import argparse
import gzip
import re
import unicodedata
from pathlib import Path

LEVELS = (10, 20, 35, 40, 50, 55, 60, 70, 80)
MAIN_SPELLINGS = {"english", "american", "british", "variant_1", "variant_2", "british_variant_1"}
OTHER_SPELLINGS_TIER = 80
UNLISTED_TWO_LETTER_TIER = 70

TWO_LETTER_WORDS = """
aa ab ad ae ag ah ai al am an ar as at aw ax ay ba be bi bo by da de do ed ef eh el em en er es et ew ex fa fe gi go
ha he hi hm ho id if in is it jo ka ki la li lo ma me mi mm mo mu my na ne no nu od oe of oh oi ok om on op or os ow
ox oy pa pe pi po qi re sh si so ta te ti to uh um un up us ut we wo xi xu ya ye yo za
"""
# Model-labelled: real words that SCOWL files as abbreviations, by tier, and entries that are not words.
ADDED = {
    50: "abs admin app bio bot bro bros intro maths max med morph ok prelim sec stat tech vocab",
    70: """aff alt att ave bal col cor cos cum dag dal del dev dol dom dup eff emf eng fas fem gen hon hyp jun jus lat
        lav lex lin mag mem mol mon mor mos mun mus nom nos pam ped psi rad rec reg rem res ret rom sae sel sen ser syn
        tel var vis comp guar hist lang ling mach mixt para pend phon phot plat prog scot soph trop vert therm trans""",
}
DROPPED = """
aeq afto ahh anu aws bonz csc csch dkl ela ert esc fys gre hed hhd kcal laa lem les mya onya oui ows poe psia psid
pssts psts quo sle soe ssh urs von woop yos zac zacs
"""
MODIFIED = """\
WordZoo's word list is a modified version of SCOWL 2020.12.07: it is filtered, its accents are stripped, and some words
are added and dropped. SCOWL's notice follows in full.

"""


def read_scowl(folder: Path) -> dict[str, int]:
    tiers: dict[str, int] = {}
    for level in LEVELS:
        for path in folder.glob(f"*-words.{level}"):
            tier = level if path.name.partition("-")[0] in MAIN_SPELLINGS else OTHER_SPELLINGS_TIER
            for entry in path.read_text(encoding="utf-8").split():
                word = "".join(c for c in unicodedata.normalize("NFD", entry) if not unicodedata.combining(c))
                if re.fullmatch("[a-z]{2,32}", word):
                    tiers[word] = min(tier, tiers.get(word, tier))
    return tiers


def choose_words(scowl: dict[str, int]) -> dict[str, int]:
    tiers = {word: tier for word, tier in scowl.items() if len(word) > 2}
    tiers |= {word: scowl.get(word, UNLISTED_TWO_LETTER_TIER) for word in TWO_LETTER_WORDS.split()}
    for tier, words in ADDED.items():
        tiers |= {word: min(tier, tiers.get(word, tier)) for word in words.split()}
    for word in DROPPED.split():
        tiers.pop(word, None)
    return tiers


def read_notice(readme: Path) -> str:
    text = gzip.decompress(readme.read_bytes()).decode()
    return text[text.index("COPYRIGHT, SOURCES, and CREDITS:") : text.index("FUTURE PLANS:")].rstrip() + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--words", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--readme", type=Path, default=Path("/usr/share/doc/scowl/README.gz"))
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "envs" / "lexicon" / "data")
    args = parser.parse_args()
    scowl = read_scowl(args.words)
    if not scowl or not args.readme.is_file():
        parser.error(f"SCOWL is not at {args.words} and {args.readme}. On Debian: apt-get install scowl")
    tiers = choose_words(scowl)
    lines = "".join(f"{word.upper()} {tier}\n" for word, tier in sorted(tiers.items()))
    args.out.mkdir(parents=True, exist_ok=True)
    (args.out / "standard.txt.gz").write_bytes(gzip.compress(lines.encode(), mtime=0))
    (args.out / "NOTICE").write_text(MODIFIED + read_notice(args.readme), encoding="utf-8")
    print(f"Wrote {len(tiers):,} words to {args.out}")


if __name__ == "__main__":
    main()
