-- With nothing but a table and two connections, a deleted row leaves the target.
-- @into postgres
CREATE TABLE t (id INT PRIMARY KEY, v INT, u TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3), KEY (u));
INSERT INTO t SELECT i, i, TIMESTAMP'2024-01-01 00:00:00' + INTERVAL i MINUTE FROM helper.n;
-- @defaults
-- @matches
DELETE FROM t WHERE id IN (3, 9000, 20000);
-- @matches
