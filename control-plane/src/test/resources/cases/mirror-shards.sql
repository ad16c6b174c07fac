-- Merged tables: a row is deleted, one changes unseen, and one moves to a shard that did not exist before.
-- @into postgres
CREATE TABLE t_0 (id INT PRIMARY KEY, v INT); CREATE TABLE t_1 LIKE t_0;
INSERT INTO t_0 VALUES (1, 0), (2, 0), (9, 0); INSERT INTO t_1 VALUES (3, 0), (8, 0);
CREATE VIEW expected AS TABLE t_0 UNION ALL TABLE t_1;
-- @defaults {"source": {"table": null, "tablePattern": "t_\\d+"}}
-- @matches expected
CREATE TABLE t_2 LIKE t_0; INSERT INTO t_2 VALUES (2, 7); DELETE FROM t_0 WHERE id < 3; UPDATE t_1 SET v = 1 WHERE id = 3;
CREATE OR REPLACE VIEW expected AS TABLE t_0 UNION ALL TABLE t_1 UNION ALL TABLE t_2;
-- @catch-up expected
