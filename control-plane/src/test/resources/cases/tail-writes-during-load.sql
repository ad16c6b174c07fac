-- Rows change while they are being loaded, and the newest image of each wins.
-- @into postgres
CREATE TABLE t (id INT PRIMARY KEY, v INT, ts DATETIME NOT NULL DEFAULT NOW() ON UPDATE NOW(), KEY (ts));
INSERT INTO t SELECT i, 0, '2024-05-01' FROM helper.n WHERE i <= 10000;
CREATE PROCEDURE churn() BEGIN DECLARE n INT DEFAULT 0; WHILE n < 240 DO UPDATE t SET v = v + 1 WHERE id IN (1, 5000, 10000, 1 + n * 41); DO SLEEP(0.05); SET n = n + 1; END WHILE; END
-- @sync {"splitRows": 500, "batchRows": 50}
CALL churn();
-- @matches
