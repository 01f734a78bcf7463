"""The game that docs/adding_a_game.md writes out, registered only while a test uses it."""

import re
import sys
import types

import pytest
from support import ROOT

from wordzoo.envs import registry

NEW_GAME = "scramble"

# A real module, so that its classes can be pickled.
page = sys.modules["scramble"] = types.ModuleType("scramble")
exec(re.search(r"```python\n(.*?)```", (ROOT / "docs" / "adding_a_game.md").read_text(), re.DOTALL)[1], vars(page))


@pytest.fixture(autouse=True)
def registered_if_asked_for(request):
    """A test asks by having the game's name as its parameter `game`."""
    asked = hasattr(request.node, "callspec") and request.node.callspec.params.get("game") == NEW_GAME
    if asked:
        registry.register(page.Scramble)
    yield
    if asked:
        registry.unregister(page.Scramble)
