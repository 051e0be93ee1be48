-- +goose Up
-- Each version of a member's bot is a row, and so is each built-in level.
CREATE TABLE bots (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    state     TEXT NOT NULL,              -- on-trial, active, failed or retired
    member    INTEGER REFERENCES members, -- A built-in level has none.
    version   INTEGER NOT NULL,
    module    TEXT NOT NULL,              -- This is a digest. It is empty for a built-in level, or behind the broker.
    size      INTEGER NOT NULL,
    level     TEXT NOT NULL,              -- Only a built-in level has a level, a name and a figure of its own.
    name      TEXT NOT NULL,
    figure    TEXT NOT NULL,
    added_at  INTEGER NOT NULL,
    rating    REAL NOT NULL,
    deviation REAL NOT NULL,
    wins      INTEGER NOT NULL DEFAULT 0,
    draws     INTEGER NOT NULL DEFAULT 0,
    losses    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (member, version)
) STRICT;
CREATE INDEX bots_state ON bots (state);

-- A module is stored in pieces, so that no transaction keeps a duel waiting for long.
CREATE TABLE module_chunks (
    digest   TEXT NOT NULL,
    position INTEGER NOT NULL,
    data     BLOB NOT NULL,
    UNIQUE (digest, position)
) STRICT;

CREATE TABLE fights (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    kind          TEXT NOT NULL, -- trial, requested or paired
    state         TEXT NOT NULL, -- waiting, played or set-aside
    first         INTEGER NOT NULL REFERENCES bots,
    second        INTEGER NOT NULL REFERENCES bots,
    rules_version INTEGER NOT NULL,
    seed          INTEGER NOT NULL,
    turn_limit    INTEGER NOT NULL,
    asked_at      INTEGER NOT NULL,
    ended_at      INTEGER,
    is_rated      INTEGER NOT NULL DEFAULT 0,
    winner        INTEGER NOT NULL DEFAULT 0,
    turns         INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX fights_first ON fights (first);
CREATE INDEX fights_second ON fights (second);
CREATE INDEX fights_waiting ON fights (id) WHERE state = 'waiting';
CREATE INDEX fights_trials ON fights (first) WHERE kind = 'trial';

CREATE TABLE fight_moves (
    fight  INTEGER PRIMARY KEY REFERENCES fights ON DELETE CASCADE,
    inputs TEXT NOT NULL -- This is a JSON array of the inputs of a record.
) STRICT;

CREATE TABLE fight_logs (
    fight   INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    bot     INTEGER NOT NULL REFERENCES bots,
    late    INTEGER NOT NULL,
    illegal INTEGER NOT NULL,
    garbled INTEGER NOT NULL,
    crash   TEXT NOT NULL,
    stderr  TEXT NOT NULL,
    UNIQUE (fight, bot)
) STRICT;
CREATE INDEX fight_logs_bot ON fight_logs (bot);
