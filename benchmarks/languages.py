"""Index each of Debian's word lists with an empty cache, load it again, and play every game to the end with it."""

import os
import resource
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

from wordzoo.envs import GameBatch, Lexicon
from wordzoo.envs.registry import game_labels
from wordzoo.evaluation import evaluate

LISTS = {"de": "ngerman", "fr": "french", "es": "spanish", "no": "bokmaal", "pl": "polish"}
FOLDER = Path("/usr/share/dict")


def index(language: str) -> Lexicon:
    """Return the lexicon, once every game has listed moves with it."""
    lexicon = Lexicon.load(FOLDER / LISTS[language], language=language)
    for game in game_labels():
        batch = GameBatch(game, lexicon=lexicon)
        batch.reset([0])
        batch.observe(*batch.to_act())
    return lexicon


def measure(language: str, play: bool) -> None:
    warnings.simplefilter("ignore")
    start = time.process_time()
    lexicon = index(language)
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"{language}, {'again' if play else 'first'}: {len(lexicon):,} words, {seconds:.1f} s of CPU, {peak:.1f} GB")
    for game in game_labels() if play else ():
        print(f"    {game}: greedy scores {evaluate(game, 'greedy', 'greedy', 4, lexicon=lexicon)[0]['mean']:,.0f}")


def main() -> None:
    if len(sys.argv) > 1:
        measure(sys.argv[1], play=sys.argv[2] == "again")
        return
    with tempfile.TemporaryDirectory() as cache:
        present = [language for language, name in LISTS.items() if (FOLDER / name).exists()]
        print(f"Found {len(present)} of the {len(LISTS)} lists. The first one's time includes compiling the kernels.")
        for language in present:
            for visit in ("first", "again"):
                command = [sys.executable, __file__, language, visit]
                subprocess.run(command, env=os.environ | {"WORDZOO_CACHE": cache}, check=True)


if __name__ == "__main__":
    main()
