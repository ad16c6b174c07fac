-- Mode once needs no offset column, and finishes.
-- @into mysql
CREATE TABLE t (k CHAR(32) PRIMARY KEY, v INT);
INSERT INTO t SELECT LEFT(SHA2(i, 256), 32), i FROM helper.n WHERE i <= 7000;
-- @sync {"source": {"mode": "once"}}
-- @shows {"state": "FINISHED"}
-- @lag {"phase": "TAILING", "rowsBehind": 0}
-- @matches-now
