-- The turns that undo knows, and the projects that have no checkpoint. Both are read whole at start-up.
CREATE TABLE turns (id TEXT PRIMARY KEY, doc TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE gaps  (id TEXT PRIMARY KEY, doc TEXT NOT NULL) WITHOUT ROWID;
