-- Once equalAsOf has passed a moment, every change before it is in the target, whatever its kind.
-- @into postgres
CREATE TABLE t (id INT PRIMARY KEY, v INT, u TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3), KEY (u));
INSERT INTO t SELECT i, i, TIMESTAMP'2024-01-01 00:00:00' + INTERVAL i MINUTE FROM helper.n;
-- @defaults
-- @equal-as-of-now
DELETE FROM t WHERE id = 11; UPDATE t SET v = -1, u = u WHERE id = 12000; INSERT INTO t VALUES (0, 0, '2020-01-01');
-- @equal-as-of-now
