"""What a seat of Unscrabbled observes in every numbered action mode."""

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.unscrabbled.records import NO_LIMIT, SIDE

STATUS_FEATURES = ("turns", "words_left", "finished", "next_seat_turns", "next_seat_words_left", "others_playing")


@kernel
def observe(rules: Record, players: Array, games: Array, seats: Array, grids: Array, statuses: Array) -> None:
    count = players.shape[1]
    for row in range(len(games)):
        player, status = players[games[row], seats[row]], statuses[row]
        for line in range(rules.size):
            for column in range(rules.size):
                grids[row, line, column, player.grid[line * SIDE + column]] = 1
        status[0], status[2] = player.turns / 10, player.finished
        status[1] = 1 if rules.max_words == NO_LIMIT else 1 - player.words / rules.max_words
        for place in range(count - 1 if rules.shared_grid else 0, 0, -1):
            other = players[games[row], (seats[row] + place) % count]
            if not other.finished:
                status[3] = other.turns / 10
                status[4] = 1 if rules.max_words == NO_LIMIT else 1 - other.words / rules.max_words
                status[5] += 1 / (count - 1)
