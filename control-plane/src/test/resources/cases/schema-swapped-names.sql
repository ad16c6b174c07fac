-- An index or a comment leaves the rows as they are. Two columns that swap their names do not, and neither does a new table.
-- @into postgres
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, a INT, b INT); INSERT INTO t VALUES (1, 1, 2), (2, 3, 4);
-- @sync {"settleTime": "100ms"}
-- @lag {"settledOffset": "2", "checkpointedOffset": "2"}
-- @target UPDATE t SET a = -1 WHERE id = 1
ALTER TABLE t ADD INDEX (id, a), COMMENT 'noted', ALGORITHM = COPY; INSERT INTO t VALUES (3, 5, 6);
-- @holds SELECT COUNT(*) = 3 AND MIN(a) = -1 FROM t
ALTER TABLE t RENAME COLUMN a TO b, RENAME COLUMN b TO a;
-- @matches
-- @wait 1
CREATE TABLE n LIKE t; INSERT INTO n SELECT id, 0, 0 FROM t; RENAME TABLE t TO old, n TO t;
-- @matches
