-- The rules that were made from cards, and the levels that a person switched to. Both are read whole at start-up.
CREATE TABLE rules    (id TEXT PRIMARY KEY, doc TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE switches (id TEXT PRIMARY KEY, doc TEXT NOT NULL) WITHOUT ROWID;

-- These patterns were OpenCode's. The bridge offers a rule of its own once it has judged the request.
UPDATE requests SET doc = json_remove(doc, '$.always', '$.lasting');
