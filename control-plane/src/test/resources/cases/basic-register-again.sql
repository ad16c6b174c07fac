-- Deleting a sync keeps the target's rows. A new one of the same name loads over them without duplicates.
-- @into postgres
CREATE TABLE t (id INT PRIMARY KEY, v INT);
INSERT INTO t SELECT i, 0 FROM helper.n WHERE i <= 5000;
-- @sync
-- @matches
-- @delete
-- @matches-now
UPDATE t SET v = 1 WHERE id % 3 = 0;
-- @sync
-- @matches
