-- A join is loaded, polled and compared. A late commit arrives, and a change in the joined table does with a repair.
-- @also mysql_57 mariadb
-- @into mysql
CREATE TABLE customers (id INT PRIMARY KEY, name VARCHAR(20) NOT NULL);
CREATE TABLE orders (id INT PRIMARY KEY, customer INT, total DECIMAL(8,2), ts TIMESTAMP(3) NOT NULL DEFAULT NOW(3) ON UPDATE NOW(3), KEY (ts));
INSERT INTO customers SELECT i, CONCAT('Zoë ', i) FROM helper.n WHERE i <= 100;
INSERT INTO orders SELECT i, i % 101, i / 4, '2020-01-01' + INTERVAL i HOUR FROM helper.n WHERE i <= 3000;
CREATE VIEW expected AS SELECT o.id, o.total, o.ts, c.name AS customer FROM orders o LEFT JOIN customers c ON c.id = o.customer WHERE o.total >= 0;
-- @sync {"deletes": "delete", "deletesEvery": "off", "splitRows": 1000, "batchRows": 400, "source": {"table": null, "query": "-- orders\r\nSELECT o.id, o.total, o.ts, c.name AS customer FROM orders o LEFT JOIN customers c ON c.id = o.customer WHERE o.total >= 0;", "key": ["id"], "offsetColumn": "ts"}}
-- @reports JOINED_CHANGES_NOT_SEEN
-- @never-reported QUERY_MATERIALISED
-- @never-reported OFFSET_NOT_INDEXED
-- @matches expected
-- @as slow
BEGIN; INSERT INTO orders (id, customer, total) VALUES (4001, 1, 1);
-- @as main
INSERT INTO orders (id, customer, total) VALUES (4002, 2, 2); UPDATE orders SET customer = 9 WHERE id = 5;
-- @matches expected
-- @as slow
COMMIT;
-- @matches expected
UPDATE customers SET name = 'renamed' WHERE id = 50; DELETE FROM orders WHERE id = 7;
-- @verify {"repair": true, "missing": 0, "changed": 30, "extra": 1}
-- @matches expected
