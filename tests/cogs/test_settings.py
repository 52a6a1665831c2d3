from tests.club import text_of, whispered


async def test_anyone_may_look_but_only_manage_server_may_change(club):
    assert "**3 minutes**" in whispered(await club.command(club.kari, "settings"))
    assert "Manage Server" in whispered(await club.command(club.moderator, "settings", turn_time=60))
    await club.command(club.manager, "settings", turn_time=600)
    await club.command(club.manager, "settings", extra_throw=True)
    await club.restart()
    assert "**10 minutes**\nExtra throw in frame 10: **on**" in whispered(await club.command(club.kari, "settings"))


async def test_start_overrides_the_defaults_and_a_game_keeps_what_it_began_with(club):
    await club.command(club.manager, "settings", turn_time=600, extra_throw=True)
    await club.begin(extra_throw=False)
    await club.command(club.manager, "settings", turn_time=60, language="no")
    await club.frames(1)
    game = await club.game()
    assert (game["turn_time"], game["extra_throw"], "your throw" in club.text) == (600, False, True)


async def test_a_chosen_language_holds_for_every_message(club):
    assert "Språk" in whispered(await club.command(club.manager, "settings", language="no"))
    await club.begin()
    assert "runde 1 av 10" in club.text
    assert "ikke din tur" in whispered(await club.press("roll", club.ola))
    assert "Ti runder" in whispered(await club.command(club.ola, "rules"))
    await club.env.advance_time(61)
    assert "din tur i runde 1" in club.messages[-1].content
    await club.finish()
    assert "Toppliste" in text_of((await club.command(club.kari, "leaderboard")).response)
    await club.command(club.manager, "settings", language="auto")
    assert "Leaderboard" in text_of((await club.command(club.kari, "leaderboard")).response)


async def test_commands_are_described_in_norwegian_under_the_same_names(club):
    ((bowl,),) = [request.json for request in club.env.http_requests if request.path.endswith("/commands")]
    options = [option for command in bowl["options"] for option in command["options"]]
    for described in (bowl, *bowl["options"], *options):
        assert not described.get("name_localizations")
        assert described["description_localizations"]["no"] != described["description"]
        assert max(len(described["description"]), len(described["description_localizations"]["no"])) <= 100
    choices = {choice["value"]: choice for option in options for choice in option.get("choices", [])}
    norwegian = [choices[value]["name_localizations"]["no"] for value in ("sevens_out", "champion", 180, "wins")]
    assert norwegian == ["Sju ut", "Mester", "3 minutter", "Seire"]
    assert [option["name"] for option in options if option["required"]] == ["player"]


async def test_a_time_zone_is_suggested_as_one_types_and_an_unknown_one_changes_nothing(club):
    suggested = await club.manager.autocomplete(club.channel, "bowl settings", "time_zone", "new y")
    assert [choice["value"] for choice in suggested] == ["America/New_York"]
    assert "no such time zone" in whispered(await club.command(club.manager, "settings", time_zone="../x", turn_time=0))
    assert "**3 minutes**" in whispered(await club.command(club.kari, "settings"))
    assert r"America\/New\_York" in whispered(await club.command(club.manager, "settings", time_zone="new york"))
