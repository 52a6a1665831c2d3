"""Which servers are this process's."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shards:
    """The shards that this process runs. None leaves the count to Discord, and means all of them."""

    count: int | None = None
    ids: tuple[int, ...] | None = None

    def holds(self, guild_id: int) -> bool:
        return self.count is None or self.ids is None or (guild_id >> 22) % self.count in self.ids

    @property
    def share(self) -> float:
        return len(self.ids) / self.count if self.count and self.ids else 1.0

    @property
    def has_first(self) -> bool:
        return self.ids is None or 0 in self.ids
