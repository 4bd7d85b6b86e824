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
DELETE FROM tasks WHERE id IN (SELECT id FROM controls);

-- A control still follows the tasks that came before it.
UPDATE controls SET doc = json_set(doc, '$.behind',
    json((SELECT json_group_array(tasks.id) FROM tasks WHERE tasks.doc ->> 'seq' < controls.doc ->> 'seq')))
    WHERE EXISTS (SELECT 1 FROM tasks WHERE tasks.doc ->> 'seq' < controls.doc ->> 'seq');

-- A confirm_request that has expired no longer starts a turn.
DELETE FROM tasks WHERE doc -> 'user' IS NULL
    AND doc ->> 'text' LIKE '[KiroHook] About the confirm_request for %": Nobody answered in time, so it is not approved.'
