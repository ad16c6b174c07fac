-- A target table that is dropped, or rejects a row, waits and says why. So does one whose change cannot be followed.
CREATE TABLE t (id INT PRIMARY KEY, v INT); CREATE TABLE u LIKE t; CREATE TABLE w LIKE t; CREATE TABLE x LIKE t;
INSERT INTO t VALUES (1, 1); INSERT INTO u VALUES (1, 1); INSERT INTO w VALUES (1, 1); INSERT INTO x VALUES (1, 1);
-- @sync {"source": {"table": null, "tablePattern": "."}, "target": {"table": "{table}"}}
-- @lag {"phase": "TAILING", "rowsBehind": 0}
-- @target DROP TABLE u
-- @target ALTER TABLE w ADD CONSTRAINT small CHECK (v < 9)
ALTER TABLE x MODIFY v VARCHAR(9);
INSERT INTO u VALUES (2, 2); INSERT INTO w VALUES (2, 99), (3, 3); INSERT INTO x VALUES (2, 'two');
-- @lag {"tables": [{"error": null}, {"rowsBehind": 1, "error": {"code": "TARGET_TABLE_MISSING"}}, {"rowsBehind": 2, "error": {"code": "TARGET_REJECTED_ROW"}}, {"rowsBehind": 1, "error": {"code": "TABLE_SKIPPED"}}]}
-- @reports TABLE_UNWRITABLE
INSERT INTO t VALUES (2, 2);
-- @matches
-- @offset-refused longer {"offset": "latest"}
-- @target ALTER TABLE w DROP CONSTRAINT small
-- @offset {"offset": "earliest", "tables": ["u"]}
-- @holds SELECT (SELECT COUNT(*) FROM u) = 2 AND (SELECT COUNT(*) FROM w) = 3
-- @jobs 1
