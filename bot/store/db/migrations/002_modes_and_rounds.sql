ALTER TABLE servers ADD COLUMN time_zone TEXT NOT NULL DEFAULT 'UTC';
ALTER TABLE servers ADD COLUMN home TEXT NOT NULL DEFAULT 'server';
ALTER TABLE servers ADD COLUMN seen_at DOUBLE PRECISION;  -- when a sweep first found it without the bot or any game

ALTER TABLE games ADD COLUMN mode TEXT NOT NULL DEFAULT 'table';
ALTER TABLE games ADD COLUMN home TEXT NOT NULL DEFAULT 'server';
ALTER TABLE games ADD COLUMN round_id BIGINT;
ALTER TABLE games ADD COLUMN closes_at DOUBLE PRECISION;
ALTER TABLE games ADD COLUMN warned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN ping_due INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN panel TEXT;
ALTER TABLE games ADD COLUMN barred TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN slot TEXT;
ALTER TABLE games ADD COLUMN card_total INTEGER;          -- these two let a round rank its cards without their moves
ALTER TABLE games ADD COLUMN card_frames INTEGER;

UPDATE games SET mode = 'solo'
WHERE begun = 1 AND (SELECT count(*) FROM seats WHERE game_id = games.id AND computer IS NULL) = 1;
UPDATE games SET slot = 'channel:' || channel_id WHERE status IN ('lobby', 'playing');

DROP INDEX one_open_game_per_channel;
CREATE UNIQUE INDEX one_game_per_slot ON games (slot) WHERE slot IS NOT NULL;
CREATE INDEX open_games ON games (id) WHERE status IN ('lobby', 'playing');
CREATE INDEX cards_by_round ON games (round_id) WHERE round_id IS NOT NULL;

ALTER TABLE seats ADD COLUMN guest_of BIGINT;
ALTER TABLE seats ADD COLUMN presence TEXT NOT NULL DEFAULT 'here';

-- A card's kind here is its mode for as long as it counts apart: a party's until it ends, the daily game's for good.
ALTER TABLE results ADD COLUMN round_id BIGINT;
ALTER TABLE results ADD COLUMN struck INTEGER NOT NULL DEFAULT 0;
DROP INDEX results_by_server;
CREATE INDEX results_by_server ON results (
    guild_id, kind, struck, ranked, user_id, ended_at, game_id,
    won, total, strikes, spares, points_lost, hinted, beat_beginner, beat_regular, beat_champion, round_id
);

CREATE TABLE rounds (
    id          BIGINT PRIMARY KEY,
    mode        TEXT NOT NULL,
    guild_id    BIGINT NOT NULL,
    channel_id  BIGINT NOT NULL,
    home        TEXT NOT NULL,
    language    TEXT NOT NULL,
    extra_throw INTEGER NOT NULL,
    opened_at   DOUBLE PRECISION NOT NULL,
    ends_at     DOUBLE PRECISION NOT NULL,
    is_settled  INTEGER NOT NULL,
    host_id     BIGINT,
    board_id    BIGINT,
    day         INTEGER,
    seed        TEXT,
    slot        TEXT
);
CREATE UNIQUE INDEX one_round_per_slot ON rounds (slot) WHERE slot IS NOT NULL;
CREATE INDEX rounds_by_server ON rounds (guild_id, day);
CREATE INDEX unsettled_rounds ON rounds (guild_id) WHERE is_settled = 0;

-- Games and parties that have ended, and whose message may not say so yet.
CREATE TABLE unshown (id BIGINT PRIMARY KEY);
