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
