import asyncio
import gzip
import io
import json
from contextlib import asynccontextmanager

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.delivery.boards import adopt_board
from bot.games import GAMES
from bot.model.results import results
from bot.model.table import Level, Seat
from bot.model.where import Where
from bot.store import deletions, pages, servers, stats
from bot.store.db.database import open_database
from bot.store.export import files
from bot.store.export.format import FORMAT, BadLine
from bot.store.export.merge import BadExport
from bot.tables import clock, seating
from tests.records import as_json, from_json, played_tables
from tests.tables.venue import GUILD, PEOPLE, UNHINDERED, Venue

DAILY_RESULT = {"counts_as": "daily", "ranked": True, "won": True, "reset": False}
GAME_COUNT = len(GAMES) + 3


async def exported(database):
    return "".join([f"{line}\n" async for line in files.export(database)])


async def imported(database, data):
    file = io.BufferedReader(io.BytesIO(data.encode() if type(data) is str else data))
    return (await files.import_file(database, file)).counts


async def every_row(database):
    tables = ("servers", "rounds", "games", "seats", "results", "unclaimed_wins")
    return [[tuple(row) for row in await database.reader.fetch(f"SELECT * FROM {t} ORDER BY 1, 2")] for t in tables]


@asynccontextmanager
async def one_of_everything(folder):
    async with open_database(folder / "source.db") as database:
        venue = Venue(database)
        await servers.change(database, Where(GUILD, 9), language="no", turn_time=600)
        for kind in GAMES:
            await venue.play([Seat(1, "Sølvi 🎳"), *PEOPLE[1:3], Seat(computer=Level.CHAMPION)], kind=kind)
        await deletions.erase(database, await deletions.belongings_of(database, 3, venue.now))
        await venue.apply(await venue.lobby(PEOPLE[:1]), seating.leave, 1)
        await venue.lobby(channel=10)
        table = await venue.begin(PEOPLE[3:6], extra_throw=True)
        venue.now += 200
        table = await venue.move(
            await venue.apply(await venue.apply(table, clock.run_out, UNHINDERED), seating.leave, 6)
        )
        venue.table = await venue.apply(table, adopt_board, 77)
        yield venue


@pytest.fixture
async def source(tmp_path):
    async with one_of_everything(tmp_path) as venue:
        yield venue


@pytest.fixture(scope="session")
def an_export(tmp_path_factory):
    async def make():
        async with one_of_everything(tmp_path_factory.mktemp("export")) as venue:
            return await exported(venue.database)

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(make())


async def test_everything_round_trips_and_a_second_import_changes_nothing(source, database, monkeypatch):
    monkeypatch.setattr(pages, "PAGE", 2)
    text = await exported(source.database)
    assert await imported(database, text) == {"added": GAME_COUNT}
    assert await imported(database, text + text) == {"kept": 2 * GAME_COUNT}
    assert await exported(database) == text
    assert await every_row(database) == await every_row(source.database)
    assert not (await Venue(database).finish(source.table)).is_open


async def test_a_later_export_brings_open_games_up_to_date_and_an_earlier_one_undoes_nothing(source, database):
    earlier = await exported(source.database)
    await imported(database, earlier)
    await source.finish(source.table)
    await source.lobby()
    later = await exported(source.database)
    assert await imported(database, later) == {"added": 1, "updated": 1, "kept": GAME_COUNT - 1}
    await imported(database, earlier)
    assert await exported(database) == later


async def test_an_import_keeps_settings_chosen_since(source, database):
    await servers.change(database, Where(GUILD, 9), turn_time=60)
    await imported(database, await exported(source.database))
    assert await servers.settings(database, GUILD) == servers.ServerSettings(turn_time=60)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
async def test_a_file_loads_however_it_was_saved(an_export, database, encoding):
    resaved = "\r\n \r\n".join(json.dumps(json.loads(line), ensure_ascii=False) for line in an_export.splitlines())
    await imported(database, f"\r\n{resaved}".encode(encoding))
    assert await exported(database) == an_export


async def test_a_gzipped_file_imports_and_one_that_is_cut_off_says_so(source, database):
    text = await exported(source.database)
    packed = gzip.compress(text.encode())
    for cut in (packed[:5], packed[:-200], packed[:-2]):
        with pytest.raises(BadExport, match="packed with gzip, and is damaged or cut off"):
            await imported(database, cut)
    await imported(database, packed)
    assert await exported(database) == text


async def test_postgres_knows_the_size_of_what_was_imported_at_once(source, postgres_url):
    async with open_database(postgres_url) as database:
        await imported(database, await exported(source.database))
        ((known,),) = await database.reader.fetch("SELECT reltuples FROM pg_class WHERE relname = 'games'")
    assert known == GAME_COUNT


def changed(**fields):
    return lambda game: json.dumps(game | fields)


def first_player(**fields):
    return lambda game: json.dumps(game | {"players": [game["players"][0] | fields, *game["players"][1:]]})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda game: json.dumps(game)[:-9], "not JSON"),
        (lambda game: "[]", "must be a JSON object"),
        (lambda game: "[" * 100_000, "too deep"),
        (lambda game: " " * 1_000_001, "over 1 MB"),
        (lambda game: "\udcff", "neither UTF-8 nor UTF-16"),
        (changed(format=FORMAT + 1), "newer release"),
        (changed(id=str(2**63)), '"id" must be'),
        (changed(kind="chess"), '"kind" must be one of bowling'),
        (changed(seed="0" * 64), "move 1: the seed gives"),
        (changed(moves=[[0, "stay", [], False]]), "move 1: stay is not allowed"),
        (changed(moves=[[1, "roll", [1, 1], False]]), "move 1: it is not seat 1's turn"),
        (changed(status="playing"), 'its moves make it "finished"'),
        (first_player(total=300), 'player 1\'s "total" must be'),
        (first_player(frames=[[[5, 5]]]), '"frames" must be what the moves give'),
        (first_player(user_id="2"), "two seats"),
        (first_player(guest_of="2"), "a guest has an id"),
        (first_player(result={"counts_as": "daily"}), "player 1's result's \"ranked\" is missing; it must be true or"),
        (first_player(result=DAILY_RESULT), "player 1's result's \"counts_as\" must be bowling"),
        (first_player(presence="out"), 'player 1\'s "presence" must be one of here, away'),
        (changed(guild_id=5), '"guild_id" must be digits in quotes'),
        (changed(hinted="false"), '"hinted" must be true or false'),
        (changed(deadline=float("nan")), '"deadline" must be a number from 0'),
        (changed(moves=[[0, "roll"]]), '"moves" must be a list of moves such as'),
        (changed(players=[3]), "player 1's text must be a JSON object"),
        (changed(mode="party"), '"round_id" and "closes_at" must be set'),
        (first_player(name="a\0b"), '"name" must be plain text'),
    ],
)
async def test_a_bad_line_is_named_by_its_number_and_nothing_is_imported(
    an_export, database, monkeypatch, spoil, cause
):
    monkeypatch.setattr(pages, "PAGE", 2)
    lines = an_export.splitlines()
    text = an_export + "\n" + spoil(json.loads(next(line for line in lines if '"type": "game"' in line)) | {"id": "1"})
    with pytest.raises(BadExport, match=f"^Line {len(lines) + 2}: .*{cause}.*Nothing was imported"):
        await imported(database, text.encode(errors="surrogateescape"))
    assert await every_row(database) == [[]] * 6


async def test_an_open_game_for_a_busy_channel_comes_in_closed(source, database):
    ours = await Venue(database).lobby(channel=10)
    await imported(database, await exported(source.database))
    found = await database.reader.fetch("SELECT id, status FROM games WHERE channel_id = 10")
    assert sorted((game_id == ours.id, status) for game_id, status in found) == [(False, "closed"), (True, "lobby")]


@given(played_tables(finished=False))
def test_any_game_reads_back_from_its_line(table):
    recorded = results(table, {0: 1.5})
    assert from_json(as_json(table, recorded)) == (table, recorded, [])


json_values = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=6)


@given(played_tables(kinds=["drop_dead"]), st.data())
def test_any_value_in_any_field_is_read_or_refused_in_words(table, data):
    line = as_json(table, results(table, {}))
    target = data.draw(st.sampled_from([line, line["players"][0], line["moves"][0]]))
    target[data.draw(st.sampled_from(range(4) if type(target) is list else list(target)))] = data.draw(json_values)
    try:
        read, recorded, pings = from_json(line)
    except BadLine as error:
        assert "`" not in str(error)  # noqa: PT017 (those are msgspec's words, and no host's)
        return
    # What is accepted can be written again, and is then the same game with the same results.
    assert from_json(as_json(read, recorded, pings)) == (read, recorded, pings)
    assert (read.seed, [entry.dice for entry in read.log]) == (table.seed, [entry.dice for entry in table.log])


async def test_an_export_that_lacks_any_line_or_is_cut_anywhere_is_refused(source, database):
    text = await exported(source.database)
    whole = text.splitlines(keepends=True)
    cuts = ["".join(whole[:kept]) for kept in range(len(whole))] + [
        text[:-9],
        text[:9],
        "\n",
        "".join(whole[:3]) + text,
    ]
    gaps = ["".join(whole[:lost] + whole[lost + 1 :]) for lost in range(len(whole))]
    for broken in cuts + gaps:
        with pytest.raises(BadExport, match=r"cut off|is empty|lost its beginning|the export had \d+ lines"):
            await imported(database, broken)
    assert await every_row(database) == [[]] * 6


async def test_a_file_with_neither_start_nor_end_imports_with_a_warning(source, database):
    lines = (await exported(source.database)).splitlines()
    for kept in (lines, lines[1:-1]):
        file = io.BufferedReader(io.BytesIO("\n".join(kept).encode()))
        assert (await files.import_file(database, file)).is_unmarked == (kept != lines)


async def test_a_reset_reaches_a_database_that_already_has_the_games_and_an_old_backup_does_not_undo_it(
    source, database
):
    before = await exported(source.database)
    await stats.reset(source.database, GUILD, 1)
    for text in (before, await exported(source.database), before):
        await imported(database, text)
    assert await every_row(database) == await every_row(source.database)


async def test_an_export_passes_over_a_damaged_game_and_is_whole_without_it(source, database):
    await source.database.write([("UPDATE games SET moves = '0:roll:77' WHERE id = $1", (source.table.id,))])
    written = []

    async def export():
        async for line in files.export(source.database):
            written.append(line)

    with pytest.raises(files.IncompleteExport, match=f"Game {source.table.id} is damaged"):
        await export()
    assert await imported(database, "\n".join(written)) == {"added": GAME_COUNT - 1}


@given(played_tables(kinds=["bowling"]))
def test_in_format_1_whoever_stayed_or_finished_a_turn_has_a_result(table):
    finishers = {entry.seat for entry in table.log if entry.ends_turn and not entry.by_clock}
    recorded = from_json(as_json(table) | {"format": 1}).results
    assert {result.seat: result.ranked for result in recorded} == dict.fromkeys(
        {*finishers, *table.people}, len(finishers) > 1
    )
