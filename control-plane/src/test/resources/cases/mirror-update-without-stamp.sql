-- The table has only an id to poll by, and an old row is updated.
-- @into postgres
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, status VARCHAR(9));
INSERT INTO t SELECT i, 'new' FROM helper.n;
-- @defaults
-- @matches
-- @equal-as-of-now
UPDATE t SET status = 'paid' WHERE id = 40;
-- @matches
