"""Guests, who share their owner's phone: the form that seats them, and taking one away."""

import re

from bot.discord_io.asker import may_write, moderates
from bot.discord_io.reply import Reply
from bot.model.refusal import Reason, Refusal
from bot.model.table import Status
from bot.store import guests
from bot.tables import opening, seating
from bot.ui import forms, names
from bot.ui.boards.lobby import guests_left_out, which_guest
from bot.ui.buttons import Press
from bot.ui.screen import Screen
from cogs.base import Cog, button

_BETWEEN = re.compile(r"[,;&\uff0c\u3001\u060c]|\+(?=\s*\w)|(?<=[\s,;])(?:og|and)\s|(?<=\w\w)\.\s*$", re.IGNORECASE)


class Guests(Cog):
    @button("guest")
    async def _ask(self, reply: Reply, press: Press) -> None:
        if not may_write(reply.interaction):
            raise Refusal(Reason.MAY_NOT_WRITE)
        table = await self.hall.get(reply.ref)
        seating.add_guests(table, self.hall.now(), reply.person, [])  # Nobody should type for a seat that is refused.
        latest = await guests.latest(self.database, table, reply.user_id)
        offered = [name for name in latest if not seating.has_guest(table, reply.user_id, name)]
        await reply.ask(forms.guests(table, reply.words, offered))

    @button("guest_name")
    async def _add(self, reply: Reply, press: Press) -> None:
        if not may_write(reply.interaction):
            raise Refusal(Reason.MAY_NOT_WRITE)
        typed = [name.strip() for name in _BETWEEN.split(press.value) if names.is_visible(name)]
        if not typed or max(map(len, typed)) > names.MAX_LENGTH:
            raise Refusal(Reason.LONG_NAME if typed else Reason.NO_NAME)
        wanted = list(map(names.clean, typed))
        returning = await opening.returning_guests(self.hall, await self.hall.get(reply.ref), reply.person)
        coming = [*wanted, *(guest.name for guest in returning)]
        before, after = await self.hall.change(reply.ref, seating.add_guests, reply.person, coming)
        await self.show(reply, after)
        for seat in after.seats:
            if seat not in before.seats and seat.guest_of == reply.user_id and seat.name in wanted:
                wanted.remove(seat.name)
        if wanted:
            twice = [name for name in wanted if seating.has_guest(after, reply.user_id, name)]
            await reply.send_private(
                guests_left_out(twice, [name for name in wanted if name not in twice], reply.words)
            )

    @button("unguest")
    async def _remove(self, reply: Reply, press: Press) -> None:
        is_moderator = moderates(reply.interaction)
        table = await self.hall.get(reply.ref)
        removable = seating.removable_guests(table, reply.user_id, is_moderator)
        if table.status is Status.LOBBY and len(removable) > 1 and not press.detail:
            await reply.send_private(
                which_guest(table, {seat: seating.guest_key(table, seat) for seat in removable}, reply.words)
            )
            return
        before, after = await self.hall.change(
            reply.ref, seating.remove_guest, reply.user_id, press.step, is_moderator, press.detail
        )
        if press.detail:
            await reply.update(Screen(reply.words("done-nothing") if after is before else reply.words("done-unguest")))
        else:
            await self.show(reply, after)
