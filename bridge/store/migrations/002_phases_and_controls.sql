-- An open request has one named phase.
UPDATE requests SET doc = json_set(json_remove(doc, '$.doubted'), '$.phase', CASE
    WHEN doc ->> 'doubted' THEN 'unsure'
    WHEN doc -> 'answer' IS NOT NULL THEN 'answered'
    ELSE 'open' END);

-- A stop, a diff or a menu is not a task. This table is read whole at start-up too.
CREATE TABLE controls (id TEXT PRIMARY KEY, doc TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO controls
    SELECT id, json_remove(doc, '$.stage', '$.user', '$.wanted', '$.began', '$.files') FROM tasks
    WHERE doc ->> 'kind' IN ('stop', 'diff', 'model', 'agent', 'commands');
DELETE FROM tasks WHERE id IN (SELECT id FROM controls)
