-- An update carries the time of its statement but appears at its commit.
-- @also mysql_57 mariadb
-- @into mysql
CREATE TABLE t (id INT PRIMARY KEY, v INT, ts TIMESTAMP(6) NOT NULL DEFAULT NOW(6) ON UPDATE NOW(6), KEY (ts));
INSERT INTO t (id, v) VALUES (1, 0), (2, 0);
-- @sync {"source": {"offsetColumn": "ts"}}
-- @matches
-- @as slow
BEGIN; UPDATE t SET v = 1 WHERE id = 1;
-- @as main
-- @wait 5
UPDATE t SET v = 1 WHERE id = 2;
-- @matches
-- @wait 5
UPDATE t SET v = 2 WHERE id = 2;
-- @matches
-- @as slow
COMMIT;
-- @matches
