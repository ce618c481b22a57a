"""A mine that must move gets no random tries, so that the search for a place is tested."""

from ..gears import gears_fixture

gears = gears_fixture({"_game.rules.editing._TRIES": 0})
