-- A confirmation covers the rows that were held, also if it waits for a paused sync. Turning deletes off ends a hold.
-- @into postgres
CREATE TABLE t (id INT PRIMARY KEY); INSERT INTO t SELECT i FROM helper.n WHERE i <= 5000;
-- @defaults
-- @equal-as-of-now
DELETE FROM t WHERE id > 2000;
-- @reports DELETES_HELD
-- @pause
-- @post deletes/confirm
DELETE FROM t WHERE id > 500;
-- @resume
-- @holds SELECT COUNT(*) = 2000 FROM t
-- @reports 1500 rows
-- @lag {"health": {"status": "DEGRADED"}}
-- @patch {"deletes": "ignore"}
-- @lag {"health": {"status": "HEALTHY"}}
-- @never-reported DELETES_HELD
-- @holds SELECT COUNT(*) = 2000 FROM t
