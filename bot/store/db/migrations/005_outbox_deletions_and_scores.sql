-- All that is still to be done on Discord is in one table. bot/store/outbox.py explains its rows.
ALTER TABLE pings RENAME TO outbox;
INSERT INTO outbox (subject_id, name, since, channel_id)
SELECT coalesce(round_id, games.id), 'ending ' || games.id, moved_at, channel_id
FROM unshown CROSS JOIN games WHERE games.id = unshown.id
UNION ALL SELECT rounds.id, 'ending ' || rounds.id, ends_at, channel_id
FROM unshown CROSS JOIN rounds WHERE rounds.id = unshown.id;
DROP TABLE unshown;

-- The outbox has what games.ping_due, games.reminder_id and seats.notice_id held, and nothing reads them any more.
-- They stay, because SQLite cannot drop a column before 3.35.
ALTER TABLE seats ADD COLUMN is_taken_over INTEGER NOT NULL DEFAULT 0;
UPDATE seats SET is_taken_over = 1
WHERE game_id IN (SELECT id FROM games WHERE status IN ('lobby', 'playing'))
    AND notice_id IS NOT NULL AND presence = 'away';

-- What the rows of earlier releases lack. backfill.py adds their guests' and computers' wins.
UPDATE games SET played_at = coalesce(played_at, moved_at), up_since = coalesce(up_since, moved_at)
WHERE status IN ('lobby', 'playing') AND begun = 1;
UPDATE rounds SET minutes = CAST(round((ends_at - opened_at) / 60) AS INTEGER) WHERE mode = 'party' AND minutes IS NULL;


-- A slow table is now warned a day before its idle week ends.
ALTER TABLE games ADD COLUMN last_call_at DOUBLE PRECISION;
UPDATE games SET due_at = moved_at + 6 * 86400
WHERE status IN ('lobby', 'playing') AND deadline IS NULL AND closes_at IS NULL AND due_at > moved_at + 6 * 86400;

-- Games that are over keep their winners.
ALTER TABLE games ADD COLUMN no_shows_can_win INTEGER NOT NULL DEFAULT 1;
UPDATE games SET no_shows_can_win = 0 WHERE status IN ('lobby', 'playing');

-- The application that last opened a game there, or was seen there. Only its absence is a removal.
ALTER TABLE servers ADD COLUMN application_id BIGINT;


-- Who has deleted their data, and when, so that it can be deleted again if old data comes back.
CREATE TABLE deletions (
    digest     TEXT PRIMARY KEY,
    deleted_at DOUBLE PRECISION NOT NULL,
    is_applied INTEGER NOT NULL
);


-- A rematch that pings those of the last game who have not come.
ALTER TABLE games ADD COLUMN calls_back INTEGER NOT NULL DEFAULT 0;

-- Ranked games of bowling and daily cards count together, so each person's are one stretch of this.
CREATE INDEX scores_by_server ON results (
    guild_id, user_id, ended_at, game_id, total, strikes, spares, points_lost, won, kind, ranked, struck
) WHERE struck = 0 AND (kind = 'daily' OR (kind = 'bowling' AND ranked = 1));
