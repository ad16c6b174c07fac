-- Tables are excluded and views selected. A table that gains an index is polled, and a filter that costs rows says so first.
-- @into postgres
CREATE TABLE t (name VARCHAR(9) PRIMARY KEY, at TIMESTAMP(3) NOT NULL DEFAULT NOW(3) ON UPDATE NOW(3)); INSERT INTO t (name) VALUES ('a'), ('b');
CREATE TABLE Tmp_1 (id INT PRIMARY KEY); CREATE TABLE OrderLines (email VARCHAR(9) PRIMARY KEY, n INT); INSERT INTO OrderLines VALUES ('x', 1);
CREATE VIEW Names AS SELECT name FROM t; CREATE TABLE order_lines (id INT PRIMARY KEY);
-- @refused OrderLines {"source": {"table": null, "tablePattern": ".*"}, "target": {"table": null, "naming": "snake_case"}}
DROP TABLE order_lines;
-- @sync {"deletes": null, "compareEvery": "off", "source": {"table": null, "tablePattern": ".*", "excludeTables": ["tmp_.*"], "masks": {"email": "hash"}, "discoveryInterval": "1s"}, "target": {"table": "{table}", "naming": "snake_case"}, "overrides": {"Names": {}}}
-- @matches
-- @holds SELECT (SELECT COUNT(*) FROM names) = 2 AND (SELECT LENGTH(email) FROM order_lines) = 64 AND to_regclass('tmp_1') IS NULL
ALTER TABLE t ADD INDEX (at);
-- @event read again
INSERT INTO t (name) VALUES ('c');
-- @matches
-- @patch-refused removed {"overrides": {"t": {"source": {"where": "name = 'a'"}}}}
-- @reload {"overrides": {"t": {"source": {"where": "name = 'a'"}}}}
-- @holds SELECT COUNT(*) = 1 FROM t
-- @jobs 1
