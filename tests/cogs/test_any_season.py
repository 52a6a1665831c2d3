"""Months of daily games with ties, empty days, deletions, imports and new time zones, against a plain scorekeeper."""

import random
import re
from collections import Counter, defaultdict
from datetime import date, timedelta

import pytest

from bot.model.table import DAY
from tests.club import ON_BOTH_DATABASES, text_of

NAMES = ("Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivo", "Jo", "Kim", "Lu", "Mo", "Ned", "Oz", "Pia")
ZONES = ("Pacific/Kiritimati", "Pacific/Pago_Pago", "Europe/Oslo")


class Scorekeeper:
    def __init__(self):
        self.totals = defaultdict(dict)
        self.gone = set()
        self.settled = set()
        self.wins_of_the_gone = Counter()
        self.named = set()

    def winners(self, day):
        totals = self.totals[day]
        return {name for name, total in totals.items() if total == max(totals.values()) and len(totals) > 1} - self.gone

    def wins(self, as_of):
        days = (day for day in self.settled if day.month == as_of.month and day <= as_of)
        return Counter(name for day in days for name in self.winners(day))

    def delete(self, name):
        for month in {day.month for day in self.settled}:
            had = self.wins(last_of(month))[name]
            self.wins_of_the_gone[month] = max(self.wins_of_the_gone[month], had)
        self.gone.add(name)

    def race(self, as_of):
        wins = self.wins(as_of)
        third = sorted(wins.values(), reverse=True)[:3][-1:]
        return {name: count for name, count in wins.items() if count >= third[0]}

    def champions(self, month):
        wins = self.wins(last_of(month))
        return {
            name: count for name, count in wins.items() if count == max(*wins.values(), self.wins_of_the_gone[month])
        }

    def lines_of_last_word(self, day):
        """As (is the month over, month, wins by name)."""
        lines = []
        for month in sorted({each.month for each in self.settled if each.month < day.month} - self.named):
            self.named.add(month)
            lines.append((True, month, self.champions(month)))
        if is_over := day == last_of(day.month):
            self.named.add(day.month)
        lines.append((is_over, day.month, self.champions(day.month) if is_over else self.race(day)))
        return [line for line in lines if line[2]]

    def line_of_board(self, day):
        won = [each for each in self.settled if each < day and self.winners(each)]
        if self.race(day) or not won:
            return [(False, day.month, self.race(day))] if won else []
        return [(True, max(won).month, champions)] if (champions := self.champions(max(won).month)) else []


def last_of(month):
    return date(2026, month + 1, 1) - timedelta(1)


def race_lines(message):
    lines = []
    for line in re.findall("🗓️ .*", text_of(message)):
        (month,) = (month for month in range(1, 12) if f"{last_of(month):%B}" in line)
        wins = {name: int(count) for name, count in re.findall(rf"\b({'|'.join(NAMES)})\b\W+(\d+)", line)}
        lines.append((line.endswith("!"), month, wins))
    return lines


async def listed(club, period):
    text = await club.shown(club.manager, "leaderboard", by="daily", period=period)
    return {name: int(wins) for name, wins in re.findall(r"\.\*\* (\w+) · \*\*(\d+)", text)}


@ON_BOTH_DATABASES
@pytest.mark.parametrize("seed", range(6))
async def test_every_race_is_true_and_one_last_word_names_each_months_winners(club, seed):
    chance, keeper, names = random.Random(seed), Scorekeeper(), iter(NAMES)
    people = {name: club.member(name) for name in (next(names) for _ in range(4))}
    seen, zone_changes, last_words = set(), 0, 0

    async def check():
        nonlocal last_words
        settled = await club.database.reader.fetch("SELECT day FROM rounds WHERE is_settled = 1")
        days = sorted({date.fromordinal(day) for (day,) in settled} - keeper.settled)
        keeper.settled.update(days)
        new = [message for message in club.messages if message.id not in seen]
        seen.update(message.id for message in new)
        assert not [name for name in keeper.gone for message in new if re.search(rf"\b{name}\b", text_of(message))]
        told = [message for message in new if message.content.startswith("👑")]
        for message, day in zip(told, filter(keeper.winners, days), strict=True):
            mentioned = {name for name, who in people.items() if who.mention in message.content}
            assert mentioned == keeper.totals[day].keys() - keeper.gone
            assert race_lines(message) == keeper.lines_of_last_word(day)
            last_words += 1

    await club.env.advance_time(25 * DAY + 12 * 3600)
    while len(keeper.named) < 3:
        for name in chance.sample(sorted(people.keys() - keeper.gone), chance.choice([0, 1, 2, 3, 3, 4])):
            day, total = await club.daily_at_once(people[name], seed=chance.randint(1, 3))
            keeper.totals[day].setdefault(name, total)
            board = next(message for message in reversed(club.with_button("daily")) if message.embeds)
            assert race_lines(board) == keeper.line_of_board(day)
        await check()
        mishap = chance.choice(["deletion", "import", "zone", None, None])
        if mishap == "deletion" and len(people) < len(NAMES):
            name = chance.choice(sorted(people.keys() - keeper.gone))
            await club.delete_data(people[name])
            keeper.delete(name)
            newcomer = next(names)
            people[newcomer] = club.member(newcomer)
        elif mishap == "import":
            await club.export_and_import()
        elif mishap == "zone":
            await club.command(club.manager, "settings", time_zone=ZONES[zone_changes % 3])
            zone_changes += 1
        is_mid_month = 3 < club.today.day < 24
        await club.env.advance_time((chance.choice([1, 25 - club.today.day]) if is_mid_month else 1) * DAY)
        await check()
        if 2 < club.today.day < 27:
            month = club.today.month
            assert await listed(club, "month") == keeper.wins(last_of(month))
            assert await listed(club, "last_month") == keeper.wins(last_of(month - 1))
    assert last_words > 5
