"""A person's own DM with the bot is theirs."""

import json

import pytest

from benchmarks.loopback.lane import Lane
from benchmarks.loopback.payloads import person
from benchmarks.loopback.process import Process, until
from bot.store import personal
from bot.store.db.database import open_database


@pytest.mark.parametrize("is_owner_known", [True, False], ids=["now", "from an earlier release"])
async def test_it_is_in_their_download_and_goes_with_them_and_others_stay(discord, tmp_path, place, is_owner_known):
    async def places():
        lines = map(
            json.loads, (await Process(discord, tmp_path, DATABASE_URL=str(place)).run("export"))[1].splitlines()
        )
        return {line["guild_id"] for line in lines if "guild_id" in line}

    kari, ola = person("Kari"), person("Ola")
    hers, his, shared = discord.own_dm(), discord.own_dm(), discord.group_dm()
    async with Process(discord, tmp_path, DATABASE_URL=str(place)):
        for chat, who in ((hers, kari), (his, ola), (shared, kari), *([] if is_owner_known else [(shared, ola)])):
            await discord.command(chat, who, "settings", time_zone="Europe/Oslo")
            card = Lane(discord, 1, channel=chat)
            card.players, (card.board,) = [who], (await discord.command(chat, who, "daily")).replies
            while card.moves:
                await card.move()
        async with open_database(place) as database:
            if not is_owner_known:
                await database.write([("UPDATE servers SET owner_id = NULL, owned_since = NULL", ())])
            (dm,) = await personal.dms_of(database, int(kari["id"]))
        assert (dm["guild_id"], dm["time_zone"]) == (hers["id"], "Europe/Oslo")
        await Process(discord, tmp_path, DATABASE_URL=str(place)).run("export", "--output", "old.jsonl")
        (page,) = (await discord.command(discord.channel(), kari, "privacy")).replies
        await discord.click(page, kari, "bowl:confirm:0")
        await until(lambda: "is deleted" in page["content"])
    assert await places() == {his["id"], shared["id"]}
    assert (await Process(discord, tmp_path, DATABASE_URL=str(place)).run("import", "old.jsonl"))[0] == 0
    assert await places() == {his["id"], shared["id"]}
