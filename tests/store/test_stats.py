from itertools import count

import pytest

from bot.model.results import Result
from bot.model.shards import Shards
from bot.model.table import DAY, Level, Options, Seat, Status, Table
from bot.model.where import Home, Where
from bot.rounds.party import Parties
from bot.store import months, rows, servers, stats
from bot.store.stats import Period, Ranking, Scores
from tests.tables.venue import APPLICATION, GUILD, PEOPLE


@pytest.fixture
def record(database):
    """Stores one person's result. Each is later than the one before."""
    ids = count(1)

    async def add(user_id, total=80, won=False, *, ranked=True, lost=None, beat=None, name=None, guild=GUILD):
        number, seats = next(ids), (Seat(user_id, name or f"Player{user_id}"),)
        table = Table(number, guild, 9, bytes(32), Options(), seats, 0, number, Status.FINISHED)
        result = Result(0, user_id, ranked, total, won, total // 50, 2, lost, beat or {})
        await database.write(rows.insert_table(table) + rows.insert_results(table, [result]))

    return add


def query(by, since=0, asker=0):
    return stats.Query(GUILD, "bowling", by, Period.DAYS_7 if since else Period.ALL, since + 7 * DAY, "UTC", asker)


async def standings(database, by, since=0, asker=0):
    found = await stats.leaderboard(database, query(by, since, asker))
    return [(standing.place, standing.user_id, standing.score) for standing in found]


@pytest.mark.parametrize(
    ("games", "now", "best"), [("WWWLWW", 2, 3), ("WLWWL", 0, 2), ("LL", 0, 0), ("W", 1, 1), ("WWLWWWLWWLW", 1, 3)]
)
async def test_streaks(database, record, games, now, best):
    for letter in games:
        await record(1, won=letter == "W")
        await record(1, ranked=False)
    found = await stats.record(database, GUILD, "bowling", 1)
    assert (found.streak, found.best_streak) == (now, best)


async def test_a_record_keeps_ranked_practice_and_other_servers_apart(database, record):
    await record(1, 100, True, lost=1.0, beat={Level.CHAMPION: True})
    await record(1, 61, ranked=False, beat={Level.CHAMPION: False, Level.BEGINNER: True})
    await record(1, 75)
    await record(1, 190, guild=GUILD + 1)
    found = await stats.record(database, GUILD, "bowling", 1)
    assert (found.scores, found.practice) == (Scores(2, 87.5, 100, 3, 4, 1.0, 1), Scores(1, 61, 61, 1, 2, None, 0))
    assert found.ranked == (2, 1)
    assert found.against == {Level.BEGINNER: (1, 0), Level.CHAMPION: (1, 1)}
    assert [(game.total, game.ranked) for game in found.played] == [(100, True), (61, False), (75, True)]


async def test_equals_share_a_rank_and_the_asker_follows_the_top_ten(database, record):
    for user_id, total in enumerate([99, 90, 90, 80, 79, 78, 77, 76, 75, 74, 73, 72], 1):
        await record(user_id, total)
    found = await standings(database, Ranking.HIGH_GAME, asker=12)
    assert found[:4] == [(1, 1, 99), (2, 2, 90), (2, 3, 90), (4, 4, 80)]
    assert found[9:] == [(10, 10, 74), (12, 12, 72)]


@pytest.mark.parametrize(("asker", "line"), [(12, [(12, 12, 1, 4)]), (13, [])])
async def test_of_those_level_on_wins_the_fewest_games_come_first_and_the_askers_are_counted(
    database, record, asker, line
):
    games = {1: "WWW", **{user_id: "WW" + "L" * (11 - user_id) for user_id in range(2, 12)}, 12: "WLLL", 13: "LL"}
    for user_id, letters in games.items():
        for letter in letters:
            await record(user_id, won=letter == "W")
    found = await stats.leaderboard(database, query(Ranking.WINS, asker=asker))
    level = [(2, user_id, 2, 13 - user_id) for user_id in range(11, 2, -1)]
    assert [(each.place, each.user_id, each.score, each.games) for each in found] == [(1, 1, 3, 3), *level, *line]


async def test_averages_take_three_games_and_the_lowest_loss_is_the_best_accuracy(database, record):
    for user_id, total, lost in [(1, 70, 2), (1, 71, 2), (1, 71, 2), (2, 60, 1), (2, 60, 0), (2, 60, 0), (3, 150, 0)]:
        await record(user_id, total, lost=lost)
    await record(3, 150)
    await record(3, 150)
    assert await standings(database, Ranking.AVERAGE) == [(1, 3, 150), (2, 1, 70.7), (3, 2, 60)]
    assert await standings(database, Ranking.ACCURACY) == [(1, 2, 0.3), (2, 1, 2)]
    assert await standings(database, Ranking.STRIKES, since=7) == [(1, 3, 9)]


async def test_the_name_shown_is_the_last_one_known_in_this_server(database, record):
    for name, guild in (("Old", GUILD), ("New", GUILD), ("Elsewhere", GUILD + 1)):
        await record(1, name=name, guild=guild)
    assert (await stats.leaderboard(database, query(Ranking.HIGH_GAME)))[0].name == "New"


async def test_a_server_that_takes_the_bot_back_in_time_keeps_its_games(venue):
    await venue.play(kind="drop_dead")
    month = servers.KEPT_AFTER_LEAVING
    for present, now in (([], 0), ([GUILD], 1), ([], month), ([], 2 * month - 1)):
        await servers.sweep(venue.database, Shards(), APPLICATION, present, now)
    await servers.sweep(venue.database, Shards(2, (1,)), APPLICATION, [], 3 * month)
    assert await venue.database.reader.fetch("SELECT * FROM results")
    await servers.sweep(venue.database, Shards(), APPLICATION, [], 2 * month)
    for table in ("servers", "games", "seats", "results", "unclaimed_wins"):
        assert not await venue.database.reader.fetch(f"SELECT * FROM {table}")


@pytest.mark.parametrize("home", [Home.VISITED, Home.DM])
async def test_where_the_bot_is_no_member_data_stays_until_a_year_after_the_last_game(venue, home):
    table = await venue.finish(
        await venue.hall.add(venue.hall.new_table(Where(GUILD, 9, home), Options(), PEOPLE[:1]), begin=True)
    )
    await Parties(venue.hall).open(table.where, 1, 5, False, "en", "Host")
    await venue.database.write([months.leaving_unclaimed(GUILD, "daily", 1, 3)])
    year = table.moved_at + servers.KEPT_ELSEWHERE
    for now in (venue.now, year - 1):
        await servers.sweep(venue.database, Shards(), APPLICATION, [], now)
    assert await venue.database.reader.fetch("SELECT * FROM results")
    await servers.sweep(venue.database, Shards(), APPLICATION, [], year)
    for name in ("servers", "rounds", "games", "seats", "results", "unclaimed_wins"):
        assert not await venue.database.reader.fetch(f"SELECT * FROM {name}")


async def test_a_visited_server_that_adds_and_then_removes_the_bot_is_purged_after_thirty_days(database):
    await servers.change(database, Where(GUILD, 9, Home.VISITED), turn_time=60)
    for present, now in (([GUILD], 0), ([], 1), ([], 1 + servers.KEPT_AFTER_LEAVING)):
        assert (await servers.settings(database, GUILD)).turn_time == 60
        await servers.sweep(database, Shards(), APPLICATION, present, now)
    assert await servers.settings(database, GUILD) == servers.ServerSettings()


@pytest.mark.parametrize("as_left_by_1_3", [None, "present", "left"])
async def test_absence_is_a_removal_only_for_the_application_that_was_there(venue, as_left_by_1_3):
    table = await venue.play(kind="drop_dead")
    if as_left_by_1_3:
        left_at = 0 if as_left_by_1_3 == "left" else None
        await venue.database.write([("UPDATE servers SET application_id = NULL, left_at = $1", (left_at,))])
    kept = []
    for now in (0, 31 * DAY, table.moved_at + 365 * DAY - 1, table.moved_at + 365 * DAY):
        await servers.sweep(venue.database, Shards(), APPLICATION + 1, [], now)
        kept.append(bool(await venue.database.reader.fetch("SELECT * FROM games")))
    assert kept == ([True, False, False, False] if as_left_by_1_3 == "left" else [True, True, True, False])
