"""The catalogues against each other and against the source."""

import ast
import re
from pathlib import Path

import pytest
from fluent.syntax import ast as ftl
from fluent.syntax import parse, serialize

from bot.discord_io.permissions import NEEDED
from bot.games import GAMES
from bot.games.bowling import Mark
from bot.locales import LANGUAGES, language_for, words_for
from bot.model.refusal import Reason
from bot.model.table import Closure, Level
from bot.store.stats import Period, Ranking
from bot.strategy.review import Cause

ROOT = Path(__file__).parents[1]
MARKS, VERBS = ["spare", "strike"], ["stay", "hold", "roll"]
FAMILIES = {
    **dict.fromkeys(["game-", "pitch-", "rules-"], GAMES),
    **dict.fromkeys(["mark-", "bonus-"], MARKS),
    **dict.fromkeys(["did-", "better-"], VERBS),
    "told-": [mark.name.lower() for mark in Mark],
    "lost-": [cause.name.lower() for cause in Cause],
    "tip-": "123",
    "tables-": ["private", "party", "daily"],
    "champion-": [Ranking.WINS, Ranking.DAILY],
    "level-": Level,
    "closed-": Closure,
    "refusal-": Reason,
    "ranking-": Ranking,
    "period-": Period,
    "permission-": NEEDED,
}
"""What can follow each prefix that the source completes as it runs."""


def placeholders(language):
    resource = parse((ROOT / "bot" / "locales" / f"{language}.ftl").read_text(encoding="utf-8"))
    assert not [entry for entry in resource.body if isinstance(entry, ftl.Junk)]
    messages = [entry for entry in resource.body if isinstance(entry, ftl.Message)]
    found = {message.id.name: set(re.findall(r"\$(\w+)", serialize(ftl.Resource([message])))) for message in messages}
    assert len(found) == len(messages)
    return found


def facts_given():
    """For each key that the source asks for, every fact that it passes."""
    given = {}
    for path in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and re.search(
                r"(words|words_for\(.*\)|^self|^text)$", ast.unparse(node.func)
            ):
                match node.args:
                    case [ast.Constant(key)]:
                        keys = [key]
                    case [ast.JoinedStr([ast.Constant(prefix), _])]:
                        keys = [prefix + ending for ending in FAMILIES[prefix]]
                    case _:
                        keys = []
                for key in keys:
                    given.setdefault(key, set()).update(keyword.arg for keyword in node.keywords)
    return given


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_the_same_keys_and_placeholders(language):
    assert placeholders(language) == placeholders("en")


def test_no_key_is_missing_or_unused_and_each_gets_the_facts_that_it_needs():
    needed, given = placeholders("en"), facts_given()
    assert needed.keys() == given.keys()
    assert {key: needed[key] - given[key] for key in needed if needed[key] - given[key]} == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_can_be_said_and_the_prompt_cannot_wrap(language):
    for key, names in placeholders(language).items():
        said = words_for(language)(key, **dict.fromkeys(names, 10))
        assert said.strip()
        if key.startswith("note-") or key in ("bowling-throw", "bowling-press-roll"):
            assert len(said.replace("*", "")) <= 40, key


def test_locales_plurals_and_numbers():
    assert [language_for(locale) for locale in ("en-GB", "no", "tlh", None)] == ["en", "no", None, None]
    english, norwegian = words_for("tlh"), words_for("no")
    assert [english.duration(seconds) for seconds in (60, 180, 86400)] == ["1 minute", "3 minutes", "1 day"]
    assert (norwegian.decimal(79.37), norwegian.listing("AB"), english.percent(0.5736)) == ("79,4", "A og B", "57.4%")
