-- A doc column holds the JSON of the Go record of the same name. Times are Unix milliseconds.

-- What is live. These five are read whole at start-up.
CREATE TABLE agents   (id TEXT PRIMARY KEY, doc TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE sessions (id TEXT PRIMARY KEY, doc TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE requests (id TEXT PRIMARY KEY, doc TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE tasks    (id TEXT PRIMARY KEY, doc TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE alarms   (id TEXT PRIMARY KEY, doc TEXT NOT NULL) WITHOUT ROWID;

-- Settled requests. words is the lower-case text that a filter searches.
CREATE TABLE history (
    seq     INTEGER PRIMARY KEY AUTOINCREMENT,
    id      TEXT NOT NULL UNIQUE,
    source  TEXT NOT NULL,
    settled INTEGER NOT NULL,
    words   TEXT NOT NULL,
    doc     TEXT NOT NULL
);
CREATE INDEX history_source ON history (source);
CREATE INDEX history_settled ON history (settled);

-- Messages out and in. A live one is still to be sent.
CREATE TABLE deliveries (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    live    INTEGER NOT NULL,
    created INTEGER NOT NULL,
    doc     TEXT NOT NULL,
    body    TEXT NOT NULL
);
CREATE INDEX deliveries_live ON deliveries (id) WHERE live;

-- Small facts by key. An expiry of NULL is never.
CREATE TABLE notes (key TEXT PRIMARY KEY, expires INTEGER, doc TEXT NOT NULL) WITHOUT ROWID;
