-- A nightly job empties the table and fills it again, past the old offset, between two polls.
-- @into postgres
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, v INT);
INSERT INTO t SELECT i, 1 FROM helper.n WHERE i <= 5000;
-- @defaults
-- @matches
-- @equal-as-of-now
TRUNCATE t; INSERT INTO t SELECT i, 2 FROM helper.n WHERE i <= 6000;
-- @matches
