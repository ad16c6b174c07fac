-- The ids start over. The warning ends once the copy is equal, and polling brings the new low ids.
-- @into postgres
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, v INT); INSERT INTO t SELECT i, i FROM helper.n WHERE i <= 100;
-- @sync {"deletes": "delete", "repairEvery": "1h", "deletesEvery": "1h"}
-- @matches
SET lock_wait_timeout = 5; TRUNCATE t; INSERT INTO t (v) VALUES (-1);
-- @matches
-- @lag {"offset": "1"}
-- @catch-up
-- @never-reported OFFSET_REGRESSED
INSERT INTO t (v) VALUES (-2);
-- @matches
