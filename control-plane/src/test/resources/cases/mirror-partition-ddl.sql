-- Partitions are emptied and exchanged. Neither moves the table's UPDATE_TIME as a write does.
-- @into postgres
CREATE TABLE t (id INT PRIMARY KEY, v INT) PARTITION BY RANGE (id) (PARTITION a VALUES LESS THAN (1000), PARTITION b VALUES LESS THAN (2000), PARTITION c VALUES LESS THAN MAXVALUE);
CREATE TABLE staged (id INT PRIMARY KEY, v INT); INSERT INTO staged SELECT i, -i FROM helper.n WHERE i BETWEEN 1000 AND 1999;
-- @wait 2
INSERT INTO t SELECT i, i FROM helper.n;
-- @defaults
-- @matches
-- @equal-as-of-now
ALTER TABLE t TRUNCATE PARTITION a;
-- @matches
-- @equal-as-of-now
ALTER TABLE t EXCHANGE PARTITION b WITH TABLE staged;
-- @matches
