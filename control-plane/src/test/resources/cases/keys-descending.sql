-- The index runs backwards in two of its columns, and each part of the key is compared in its own way.
-- @into postgres
CREATE TABLE t (a INT, d DATE, y YEAR, f DOUBLE, s TIME, m BIT(9), u TIMESTAMP(3) DEFAULT NOW(3) ON UPDATE NOW(3), v INT, PRIMARY KEY (y, a DESC, d, f, s DESC, m), KEY (u));
INSERT INTO t (a, d, y, f, s, m, v) SELECT i % 3, '2020-01-01' + INTERVAL i % 5 DAY, IF(i % 2, 0, 2000), (i % 7) / 10e0, SEC_TO_TIME(i % 11 - 5), i % 509, i FROM helper.n WHERE i <= 9000;
-- @sync {"batchRows": 100}
-- @matches
UPDATE t SET v = -v WHERE v % 3 = 0;
-- @matches
