-- An open row moves to a later stamp, its first stamp grows old, and a partial rollback brings that one back.
-- @into mysql
CREATE TABLE t (id INT PRIMARY KEY, v INT, ts TIMESTAMP(6) NOT NULL DEFAULT NOW(6) ON UPDATE NOW(6), KEY (ts));
INSERT INTO t (id, v) VALUES (1, 0), (2, 0);
-- @sync
-- @matches
-- @as slow
BEGIN; UPDATE t SET v = 1 WHERE id = 1; SAVEPOINT first;
-- @as main
-- @wait 4
UPDATE t SET v = 1 WHERE id = 2;
-- @matches
-- @wait 4
-- @as slow
UPDATE t SET v = 2 WHERE id = 1;
-- @as main
-- @wait 4
UPDATE t SET v = 2 WHERE id = 2;
-- @matches
-- @wait 4
-- @as slow
ROLLBACK TO SAVEPOINT first; COMMIT;
-- @matches
