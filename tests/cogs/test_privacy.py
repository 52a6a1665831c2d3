import codecs
import gzip
import json

import pytest

from bot.locales import words_for
from bot.model.table import DAY
from bot.ui import download
from tests.club import ON_BOTH_DATABASES, text_of


async def test_the_download_has_my_games_and_nothing_of_other_players_or_future_dice(club):
    await club.play(game="fifty")
    await club.begin()
    await club.frames(2)
    text, stored = await club.download(club.kari), await club.games()
    assert [game["frames"] for game in json.loads(text)] == [game["players"][0]["frames"] for game in stored]
    assert json.loads(text)[1]["moves"] == [{"move": "roll", "by_clock": False}, {"move": "stay", "by_clock": False}]
    for secret in ("Ola", str(club.ola.id), *(game["seed"] for game in stored)):
        assert secret not in text


async def test_nothing_is_deleted_without_the_confirmation(club):
    await club.play(game="drop_dead")
    await club.privacy(club.kari, "Delete…", "No, keep my data")
    assert (await club.game())["players"][0]["name"] == "Kari"


@ON_BOTH_DATABASES
async def test_deleting_reaches_every_server_forfeits_open_games_and_leaves_others_results_whole(club):
    await club.play(club.kari)
    await club.play()
    before = text_of((await club.command(club.ola, "stats")).response)
    elsewhere = club.env.create_guild()
    await elsewhere.add_member(club.kari.user).slash(elsewhere.create_text_channel("far"), "bowl start")
    await club.begin()
    await club.frames(2)

    done = await club.privacy(club.kari, "Delete…", "Yes, delete")

    assert "is deleted" in done.response.content
    assert club.up is club.ola
    assert "Ex-player left" in club.text
    assert text_of((await club.command(club.ola, "stats")).response) == before
    await club.finish()
    everything = json.dumps(await club.games())
    assert "Kari" not in everything
    assert str(club.kari.id) not in everything
    assert not await club.database.reader.fetch("SELECT * FROM results WHERE user_id = $1", club.kari.id)
    assert "Kari" not in await club.shown(club.ola, "leaderboard")
    assert sorted(game["status"] for game in await club.games()) == ["finished", "finished"]
    assert "**Ranked:** 2 games" in text_of((await club.command(club.ola, "stats")).response)
    assert await club.is_unknown(club.kari)


async def test_deleting_in_a_game_alone_closes_its_board_and_leaves_nothing(club):
    await club.command(club.kari, "start", computer="regular")
    await club.privacy(club.kari, "Delete…", "Yes, delete")
    assert ("left unfinished" in club.text, club.moves, await club.games()) == (True, [], [])
    assert "I cannot find this game" in (await club.press("review", club.ola)).response.content


async def text_file(club, who):
    (reply,) = (await club.privacy(who, "Download my data")).followups
    assert [file.filename for file in reply.attachments] == ["terningbowling.txt", "terningbowling.json"]
    return await reply.attachments[0].read()


@ON_BOTH_DATABASES
async def test_the_text_file_has_each_games_local_date_kind_total_and_result_and_opens_anywhere(club):
    await club.command(club.manager, "settings", time_zone="America/New_York")
    await club.play()
    await club.lobby(club.kari, game="fifty")
    await club.add_guest(club.kari, "**Blåbær**, =A1")
    await club.press("begin", club.kari)
    await club.finish()
    await club.env.advance_time(DAY)
    await club.daily(club.kari)
    await club.begin()
    await club.frames(1)
    data = await text_file(club, club.kari)
    assert (data[:3], data.count(b"\n"), b"Ola" in data) == (codecs.BOM_UTF8, data.count(b"\r\n"), False)
    intro, about, games = data.decode("utf-8-sig").split("\r\n\r\n")
    assert ("America/New_York" in intro, "terningbowling.json" in about) == (True, True)
    ranked, fifty, daily, under_way = json.loads(await club.download(club.kari))
    assert games.splitlines() == [
        f"Dec 31, 2025 · Terningbowling · {ranked['total']} · won 🏆",
        f"Dec 31, 2025 · Fifty · {fifty['total']} · practice",
        *(
            f"    Your guest {name}: {each['total']}"
            for name, each in zip(("**Blåbær**", "=A1"), fifty["guests"], strict=True)
        ),
        f"Jan 1, 2026 · Terningbowling · {daily['total']} · daily game",
        f"Jan 1, 2026 · Terningbowling · {under_way['total']} · not over yet",
    ]
    await club.reset(player=club.kari)
    await club.command(club.manager, "settings", language="no")
    (reply,) = (await club.privacy(club.kari, "Last ned dataene")).followups
    assert (
        f"31. des. 2025 · Terningbowling · {ranked['total']} · teller ikke"
        in (await reply.attachments[0].read()).decode()
    )


@pytest.mark.parametrize(("text_lines", "packed"), [(1, [".txt", ".json.gz"]), (90_000, [".json.gz", ".txt.gz"])])
def test_the_two_files_stay_within_discords_limit_together(text_lines, packed):
    made = download.files(["1" * 99] * 90_000, ["å" * 50] * text_lines, "UTC", words_for("no"))
    assert [name.removeprefix("terningbowling") for name in made] == packed
    assert sum(map(len, made.values())) < 10_000_000
    assert len(json.loads(gzip.decompress(made["terningbowling.json.gz"]))) == 90_000
