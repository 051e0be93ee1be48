-- A migration that has been released is never edited. Times are in milliseconds since 1970.

-- +goose Up
CREATE TABLE members (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    kind          TEXT NOT NULL, -- member, guest or deleted
    name          TEXT NOT NULL,
    name_key      TEXT UNIQUE,   -- The name without letter case. A deleted member has none.
    lookalike_key TEXT UNIQUE,   -- The same for all names that look alike. Only a member has one.
    password_hash TEXT NOT NULL DEFAULT '',
    figure        TEXT NOT NULL DEFAULT '',
    is_admin      INTEGER NOT NULL DEFAULT 0,
    is_banned     INTEGER NOT NULL DEFAULT 0,
    is_muted      INTEGER NOT NULL DEFAULT 0,
    joined_at     INTEGER NOT NULL
) STRICT;
CREATE INDEX members_guests ON members (id) WHERE kind = 'guest';

CREATE TABLE sessions (
    digest  TEXT PRIMARY KEY,
    member  INTEGER NOT NULL REFERENCES members,
    used_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_member ON sessions (member, used_at);

CREATE TABLE invitations (
    digest  TEXT PRIMARY KEY,
    made_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE blocks (
    member  INTEGER NOT NULL REFERENCES members,
    blocked INTEGER NOT NULL REFERENCES members,
    PRIMARY KEY (member, blocked)
) STRICT, WITHOUT ROWID;
CREATE INDEX blocks_blocked ON blocks (blocked);

CREATE TABLE challenges (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    maker         INTEGER NOT NULL REFERENCES members,
    target        INTEGER REFERENCES members, -- An open challenge has none.
    rules         TEXT NOT NULL,
    is_rated      INTEGER NOT NULL,
    turn_seconds  INTEGER NOT NULL,
    days_per_turn INTEGER NOT NULL,
    made_at       INTEGER NOT NULL
) STRICT;
CREATE INDEX challenges_maker ON challenges (maker);
CREATE INDEX challenges_target ON challenges (target);

CREATE TABLE duels (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    state          TEXT NOT NULL, -- running, played, abandoned or voided
    first          INTEGER NOT NULL REFERENCES members,
    second         INTEGER NOT NULL REFERENCES members,
    first_figure   TEXT NOT NULL,
    second_figure  TEXT NOT NULL,
    rules          TEXT NOT NULL,
    is_rated       INTEGER NOT NULL,
    turn_seconds   INTEGER NOT NULL,
    days_per_turn  INTEGER NOT NULL,
    rules_version  INTEGER NOT NULL,
    seed           INTEGER NOT NULL,
    turn_limit     INTEGER NOT NULL,
    began_at       INTEGER NOT NULL,
    turn           INTEGER NOT NULL DEFAULT 1,
    first_to_move  INTEGER NOT NULL DEFAULT 1,
    second_to_move INTEGER NOT NULL DEFAULT 1,
    deadline       INTEGER NOT NULL, -- This is by the club's clock, which stands still while the club is down.
    winner         INTEGER NOT NULL DEFAULT 0,
    ended_at       INTEGER           -- A running duel has none.
) STRICT;
CREATE INDEX duels_first ON duels (first, ended_at);
CREATE INDEX duels_second ON duels (second, ended_at);
CREATE INDEX duels_deadline ON duels (deadline) WHERE ended_at IS NULL;
CREATE INDEX duels_to_watch ON duels (days_per_turn > 0, id DESC) WHERE ended_at IS NULL;
CREATE INDEX duels_played ON duels (ended_at) WHERE state = 'played';

-- A duel's events are not stored, since its inputs reproduce them. So no row but the member's own holds his name.
CREATE TABLE moves (
    duel     INTEGER NOT NULL REFERENCES duels,
    position INTEGER NOT NULL, -- This counts the duel's inputs in earlier rows.
    inputs   TEXT NOT NULL,    -- These are JSON Lines, as in a record.
    UNIQUE (duel, position)
) STRICT;

CREATE TABLE ratings (
    member     INTEGER NOT NULL REFERENCES members,
    rules      TEXT NOT NULL,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    wins       INTEGER NOT NULL,
    draws      INTEGER NOT NULL,
    losses     INTEGER NOT NULL,
    rated_at   INTEGER NOT NULL,
    PRIMARY KEY (member, rules)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_rank ON ratings (rules, deviation > 110, rating DESC);

CREATE TABLE rating_changes (
    duel       INTEGER NOT NULL REFERENCES duels,
    member     INTEGER NOT NULL REFERENCES members,
    old_rating REAL NOT NULL,
    new_rating REAL NOT NULL,
    PRIMARY KEY (duel, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX rating_changes_member ON rating_changes (member);

CREATE TABLE chat (
    id      INTEGER PRIMARY KEY,
    duel    INTEGER NOT NULL, -- This is 0 for the hall.
    member  INTEGER NOT NULL REFERENCES members,
    text    TEXT NOT NULL,
    said_at INTEGER NOT NULL
) STRICT;
CREATE INDEX chat_duel ON chat (duel);
CREATE INDEX chat_member ON chat (member);

CREATE TABLE audit (
    id      INTEGER PRIMARY KEY,
    done_at INTEGER NOT NULL,
    admin   INTEGER NOT NULL, -- This is 0 for the command line.
    action  TEXT NOT NULL,
    subject INTEGER NOT NULL,
    duel    INTEGER NOT NULL,
    detail  TEXT NOT NULL
) STRICT;

CREATE TABLE clock (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    seen_at  INTEGER NOT NULL,
    downtime INTEGER NOT NULL
) STRICT;
