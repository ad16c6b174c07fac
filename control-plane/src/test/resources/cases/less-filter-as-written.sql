-- A filter as people paste it. Columns in another case leave out the offset column, which is polled by all the same.
-- A row that stops matching is deleted, and one that comes to match arrives.
-- @also mysql_57 mariadb
-- @into mysql
CREATE TABLE t (id INT PRIMARY KEY, Note VARCHAR(20), region CHAR(2), card VARCHAR(20), ts TIMESTAMP(3) NOT NULL DEFAULT NOW(3) ON UPDATE NOW(3), KEY (ts));
INSERT INTO t (id, ts, Note, region) SELECT i, TIMESTAMP '2024-05-01 00:00:00' + INTERVAL i SECOND, ELT(1 + i % 4, 'why?', 'a;b -- c', '100%s', 'plain'), IF(i % 7, 'us', 'eu') FROM helper.n WHERE i <= 4000;
CREATE VIEW expected AS SELECT id, Note FROM t WHERE Note IN ('why?', 'a;b -- c', '100%s') AND id % 2 = 0 OR region = 'eu';
-- @sync {"deletes": "delete", "deletesEvery": "1s", "splitRows": 1000, "batchRows": 300, "source": {"columns": ["ID", " note", "id"], "where": "WHERE Note IN ('why?', \"a;b -- c\", '100%s') /* isn't it? */ AND id % 2 = 0 -- even\r\n OR t.region = 'eu'; # done"}}
-- @shows {"source": {"offsetColumn": "ts"}}
-- @matches expected
-- @postgres SELECT count(*) = 2 FROM information_schema.columns WHERE table_name = 't'
UPDATE t SET region = 'us' WHERE id = 7; UPDATE t SET region = 'eu' WHERE id = 3; INSERT INTO t (id, Note, region) VALUES (5001, 'new', 'us'), (5002, 'new', 'eu');
-- @matches expected
-- @pause
INSERT INTO t (id, Note, region) VALUES (5003, 'new', 'us'), (5004, 'new', 'eu'), (5005, 'new', 'us');
-- @lag {"rowsBehind": 1}
-- A search for deletes would put the missing row back before the verification could count it.
-- @patch {"deletesEvery": "1h"}
-- @resume
-- @matches expected
-- @verify {"missing": 0, "changed": 0, "extra": 0}
-- @target DELETE FROM t WHERE id = 14
-- @verify {"repair": true, "missing": 1, "changed": 0, "extra": 0}
-- @matches expected
