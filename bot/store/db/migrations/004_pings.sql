ALTER TABLE games ADD COLUMN played_at DOUBLE PRECISION;
ALTER TABLE games ADD COLUMN has_waited INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN greeted_at DOUBLE PRECISION;
CREATE INDEX wins_by_server ON results (guild_id, kind, struck, ranked, ended_at, user_id, round_id, won) WHERE won = 1;

-- A table with no clock now reminds too, so the clock has to take a new look at each.
UPDATE games SET due_at = moved_at WHERE status IN ('lobby', 'playing') AND deadline IS NULL AND mode = 'table';

-- bot/rules/pings.py explains the columns. A row outlives its game, since its message still has to be deleted.
CREATE TABLE pings (
    subject_id BIGINT NOT NULL,
    name       TEXT NOT NULL,
    since      DOUBLE PRECISION NOT NULL,
    channel_id BIGINT NOT NULL,
    seats      TEXT NOT NULL DEFAULT '',
    message_id BIGINT,
    said       BIGINT,
    over_at    DOUBLE PRECISION,
    PRIMARY KEY (subject_id, name, since)
);

-- Reminders, calls and takeovers that are true, whether they are owed or sent.
INSERT INTO pings (subject_id, name, since, channel_id, message_id)
SELECT id, CASE WHEN status = 'lobby' THEN 'call' WHEN warned = 1 THEN 'warning' ELSE 'reminder' END, moved_at,
    channel_id, CASE WHEN ping_due = 0 THEN coalesce(reminder_id, 0) END
FROM games WHERE status IN ('lobby', 'playing') AND reminded = 1
UNION ALL SELECT id, 'takeover ' || seat, moved_at, channel_id, nullif(notice_id, 0)
FROM games CROSS JOIN seats
WHERE status IN ('lobby', 'playing') AND game_id = id AND notice_id IS NOT NULL AND presence = 'away';

-- Those that are no longer true, and may still be up.
INSERT INTO pings (subject_id, name, since, channel_id, message_id, over_at)
SELECT id, 'litter ' || reminder_id, 0, channel_id, reminder_id, moved_at
FROM games WHERE reminder_id IS NOT NULL AND (reminded = 0 OR ping_due = 1)
UNION ALL SELECT id, 'litter ' || notice_id, 0, channel_id, notice_id, moved_at
FROM seats CROSS JOIN games
WHERE game_id = id AND notice_id > 0 AND (presence <> 'away' OR status <> 'playing');

-- Last words and crowns that are owed.
INSERT INTO pings (subject_id, name, since, channel_id, seats)
SELECT games.id, 'last word', moved_at, channel_id, last_words.seats
FROM last_words CROSS JOIN games WHERE games.id = last_words.id
UNION SELECT rounds.id, 'last word', ends_at, channel_id, ''
FROM last_words CROSS JOIN rounds WHERE rounds.id = last_words.id AND mode = 'party'
UNION SELECT rounds.id, 'crown ' || games.channel_id, ends_at, games.channel_id, ''
FROM last_words CROSS JOIN rounds CROSS JOIN games CROSS JOIN results
WHERE rounds.id = last_words.id AND rounds.mode = 'daily' AND games.round_id = rounds.id AND game_id = games.id
    AND won = 1;

DROP TABLE last_words;
