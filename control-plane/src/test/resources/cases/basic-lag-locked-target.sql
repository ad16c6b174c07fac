-- Rows that were read but not written are still behind.
-- @into postgres
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, v INT);
INSERT INTO t (v) VALUES (0);
-- @sync
-- @matches
-- @lag {"phase": "TAILING", "rowsBehind": 0}
-- @as target
-- @postgres-sql BEGIN; LOCK TABLE t
-- @mysql-sql LOCK TABLES t WRITE
-- @as main
INSERT INTO t (v) VALUES (1), (2), (3);
-- @lag {"rowsBehind": 3, "secondsBehind": {"atLeast": 2}}
INSERT INTO t (v) VALUES (4), (5);
-- @lag {"rowsBehind": 5, "secondsBehind": {"atLeast": 4}}
-- @as target
-- @postgres-sql COMMIT
-- @mysql-sql UNLOCK TABLES
-- @lag {"rowsBehind": 0, "secondsBehind": 0}
-- @matches-now
