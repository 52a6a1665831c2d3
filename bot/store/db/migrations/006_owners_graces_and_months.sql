-- Whose own DM with the bot this is, or 0 for a chat that is shared, and since when that is known.
ALTER TABLE servers ADD COLUMN owner_id BIGINT;
ALTER TABLE servers ADD COLUMN owned_since DOUBLE PRECISION;
CREATE INDEX servers_by_owner ON servers (owner_id) WHERE owner_id IS NOT NULL;
CREATE INDEX rounds_by_host ON rounds (host_id) WHERE host_id IS NOT NULL;

-- A restore or an import by 1.4 could bring someone back, so each deletion is applied once more.
UPDATE deletions SET is_applied = 0;

-- What the gate has to know across a restart. bot/model/table.py explains both.
ALTER TABLE games ADD COLUMN has_had_grace INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN is_unshown INTEGER NOT NULL DEFAULT 0;

-- A day's last word replaces its crown. bot/model/round.py explains the columns.
DELETE FROM outbox WHERE name LIKE 'crown %';
ALTER TABLE rounds ADD COLUMN has_come_in INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD COLUMN is_told INTEGER NOT NULL DEFAULT 1;
UPDATE rounds SET is_told = 0, has_come_in = CASE WHEN mode = 'daily' THEN 1 ELSE 0 END WHERE is_settled = 0;

-- The most wins that anyone who has since deleted their data had in a month. Nobody with fewer wins that month.
CREATE TABLE unclaimed_wins (
    guild_id  BIGINT NOT NULL,
    counts_as TEXT NOT NULL,             -- a game's kind, or 'daily'
    month     INTEGER NOT NULL,          -- its first day
    wins      INTEGER NOT NULL,
    PRIMARY KEY (guild_id, counts_as, month)
);
