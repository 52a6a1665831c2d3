-- Runs unchanged on SQLite and PostgreSQL. Times are Unix seconds, and yes or no is 1 or 0.

CREATE TABLE servers (
    guild_id    BIGINT PRIMARY KEY,
    language    TEXT,                    -- NULL follows the server's locale
    turn_time   INTEGER NOT NULL,
    extra_throw INTEGER NOT NULL,
    left_at     DOUBLE PRECISION         -- when the bot was removed from the server
);

CREATE TABLE games (
    id          BIGINT PRIMARY KEY,
    guild_id    BIGINT NOT NULL,
    channel_id  BIGINT NOT NULL,
    seed        TEXT NOT NULL,
    kind        TEXT NOT NULL,
    extra_throw INTEGER NOT NULL,
    turn_time   INTEGER NOT NULL,
    language    TEXT NOT NULL,
    opened_at   DOUBLE PRECISION NOT NULL,
    rematch_of  BIGINT,
    status      TEXT NOT NULL,
    closure     TEXT,
    begun       INTEGER NOT NULL,
    revision    INTEGER NOT NULL,
    moved_at    DOUBLE PRECISION NOT NULL,
    turn_began  DOUBLE PRECISION,
    deadline    DOUBLE PRECISION,
    due_at      DOUBLE PRECISION,        -- lets the clocks start without reading any moves
    reminded    INTEGER NOT NULL,
    hinted      INTEGER NOT NULL,
    board_id    BIGINT,
    reminder_id BIGINT,
    moves       TEXT NOT NULL            -- seat, move, dice and a ! for the clock's, as in "0:roll:53 0:stay:! "
);
CREATE UNIQUE INDEX one_open_game_per_channel ON games (channel_id) WHERE status IN ('lobby', 'playing');
CREATE INDEX games_by_server ON games (guild_id);

CREATE TABLE seats (
    game_id  BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat     INTEGER NOT NULL,
    user_id  BIGINT,                     -- NULL for a computer or a deleted person
    name     TEXT NOT NULL,
    computer TEXT,
    PRIMARY KEY (game_id, seat)
);
CREATE INDEX seats_by_person ON seats (user_id, game_id);

CREATE TABLE results (
    game_id       BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat          INTEGER NOT NULL,
    guild_id      BIGINT NOT NULL,
    kind          TEXT NOT NULL,
    ranked        INTEGER NOT NULL,
    user_id       BIGINT NOT NULL,
    ended_at      DOUBLE PRECISION NOT NULL,
    won           INTEGER NOT NULL,
    total         INTEGER NOT NULL,
    strikes       INTEGER NOT NULL,
    spares        INTEGER NOT NULL,
    points_lost   DOUBLE PRECISION,
    hinted        INTEGER NOT NULL,
    beat_beginner INTEGER,               -- NULL where no computer of that level played
    beat_regular  INTEGER,
    beat_champion INTEGER,
    PRIMARY KEY (game_id, seat)
);
-- Holds every column that stats and leaderboards read, in the order that they read it.
CREATE INDEX results_by_server ON results (
    guild_id, kind, ranked, user_id, ended_at, game_id,
    won, total, strikes, spares, points_lost, hinted, beat_beginner, beat_regular, beat_champion
);
