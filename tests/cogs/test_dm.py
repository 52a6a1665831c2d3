"""The bot's own DM. SimCord has no group DMs or user installs, so those are in tests/process."""

import json

from bot.model.table import DAY
from tests.club import ON_BOTH_DATABASES, text_of, whispered


@ON_BOTH_DATABASES
async def test_a_dm_has_its_own_games_settings_and_stats_which_are_its_players_to_download_and_delete(club):
    me = club.kari.user
    assert "**No clock**" in whispered(await me.slash("bowl settings", turn_time=0))
    assert "no moderator" in whispered(await me.slash("bowl reset"))
    for command, options in (("start", {"computer": "regular"}), ("daily", {})):
        await club.bowl_card(me, (await me.slash(f"bowl {command}", **options)).response)
    await club.export_and_import()
    stats = text_of((await me.slash("bowl stats")).response)
    assert "**Practice:** 1 game" in stats
    assert "**Daily game:** played 1" in stats
    assert "has no results in" in await club.shown(club.kari, "stats")
    assert "**3 minutes**" in whispered(await club.command(club.kari, "settings"))
    assert [game["home"] for game in json.loads(await club.download(club.kari))] == ["dm"] * 3  # And the chat itself.
    await club.delete_data(club.kari)
    assert str(club.kari.id) not in json.dumps(await club.games())
    await club.env.advance_time(2 * DAY + 1)
    assert await club.games() == []


async def test_a_dm_has_no_clock_until_someone_sets_one(club):
    me = club.kari.user
    for _ in range(2):  # Before its first game, and after.
        assert "**No clock**" in whispered(await me.slash("bowl settings"))
        assert "No clock" in text_of((await me.slash("bowl start")).response)
    await me.slash("bowl settings", turn_time=180)
    await club.export_and_import()
    await me.slash("bowl stop")
    assert "3 minutes a turn" in text_of((await me.slash("bowl start")).response)
