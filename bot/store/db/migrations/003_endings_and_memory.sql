-- This only adds, and reads no table whole, so that it takes no longer with many games than with none.

ALTER TABLE games ADD COLUMN up_since DOUBLE PRECISION;
ALTER TABLE games ADD COLUMN shared_at DOUBLE PRECISION;

ALTER TABLE seats ADD COLUMN notice_id BIGINT;
ALTER TABLE seats ADD COLUMN is_withheld INTEGER NOT NULL DEFAULT 0;

ALTER TABLE rounds ADD COLUMN minutes INTEGER;
ALTER TABLE rounds ADD COLUMN host_name TEXT NOT NULL DEFAULT '';
ALTER TABLE rounds ADD COLUMN is_stopped INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD COLUMN pinged_in BIGINT;

-- Games and rounds whose ending is yet to be told. A row is taken away before its message is sent.
CREATE TABLE last_words (
    id    BIGINT PRIMARY KEY,
    seats TEXT NOT NULL                  -- whom a table's is for, as in "0 2"
);

-- Guests and computers have no results, so their wins are kept here.
CREATE TABLE other_wins (
    game_id BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat    INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
);

-- One row for as long as the games of earlier releases are being played back for those wins.
CREATE TABLE recount (after_id BIGINT NOT NULL);
INSERT INTO recount (after_id) SELECT -1 WHERE EXISTS (SELECT 1 FROM games);
