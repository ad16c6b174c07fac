-- A column gets another type where no value is lost. One that would be lost stops the sync.
-- @also mariadb mysql_57
-- @into postgres
CREATE TABLE t (id INT PRIMARY KEY, title VARBINARY(20), done TINYINT, price DECIMAL(5,1), day DATE, pin INT);
INSERT INTO t VALUES (1, 'Zoë', 1, 2.5, '2020-01-02', 7), (2, NULL, NULL, NULL, NULL, NULL);
-- @refused price {"target": {"columnTypes": {"price": "int"}}}
-- @refused DROP {"target": {"columnTypes": {"price": "text); DROP TABLE t"}}}
-- @sync {"source": {"masks": {"pin": "hash"}}, "target": {"columnTypes": {"title": "text", "done": "bool", "price": "NUMERIC (9, 3)", "day": "text"}}}
-- @lag {"phase": "TAILING"}
-- @holds SELECT title = 'Zoë' AND done AND price = 2.5 AND day = '2020-01-02' AND LENGTH(pin) = 64 FROM t WHERE id = 1
-- @verify {"missing": 0, "changed": 0, "extra": 0}
INSERT INTO t (id, title) VALUES (3, X'FF');
-- @reports SOURCE_VALUE_NOT_CARRIED
