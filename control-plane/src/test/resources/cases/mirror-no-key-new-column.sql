-- A table without a key gains a column. Its three rows must not become six.
-- @into postgres
CREATE TABLE t (a INT, b INT); INSERT INTO t VALUES (1, 1), (2, 2), (3, 3);
-- @defaults {"source": {"table": null, "tablePattern": "t", "discoveryInterval": "2s"}}
-- @matches
ALTER TABLE t ADD c INT DEFAULT 5;
-- @matches
