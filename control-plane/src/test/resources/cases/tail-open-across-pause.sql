-- A savepoint remembers an open transaction, and its commit counts as lag, not as missing, during a pause.
-- @into mysql
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, v INT);
-- @sync
-- @lag {"phase": "TAILING"}
-- @as slow
BEGIN; INSERT INTO t (v) VALUES (-1);
-- @as main
INSERT INTO t (v) SELECT i FROM helper.n WHERE i <= 500;
-- @matches
-- @wait 5
-- @pause
-- @lag {"rowsBehind": 0}
-- @as slow
COMMIT;
-- @lag {"rowsBehind": 1}
-- @target DELETE FROM t WHERE id = 300
-- @verify {"missing": 1, "changed": 0, "extra": 0}
-- @target INSERT INTO t SELECT 300, v + 1 FROM t WHERE id = 299
-- @resume
-- @matches
