-- Only its result tells a query's types. Values arrive exactly, also after a column has become wider.
-- @into postgres
CREATE TABLE v (id INT AUTO_INCREMENT PRIMARY KEY, u BIGINT UNSIGNED, z INT(6) ZEROFILL, d DECIMAL(20,6), f FLOAT, b BIT(9), y YEAR, e ENUM('b','a'), latin VARCHAR(9) CHARACTER SET latin1, long_text MEDIUMTEXT, raw VARBINARY(4), doc JSON, at DATETIME(6), span TIME(2), price DECIMAL(4,2) UNSIGNED, whole DECIMAL(3));
INSERT INTO v VALUES (1, 18446744073709551615, 42, -99999999999999.999999, 16777215, 257, 2155, 'a', 'Ærø', REPEAT('😀', 20000), X'00FF', '{"a": [1, null]}', '9999-12-31 23:59:59.999999', '-838:59:58.99', 99.99, -999); INSERT INTO v () VALUES ();
CREATE VIEW expected AS SELECT v.*, u - 1 AS less, d * d AS square, CONCAT(latin, '!') AS loud, DATE(at) AS day FROM v;
-- @refused ENUM {"source": {"table": null, "query": "SELECT v.*, u - 1 AS less, d * d AS square, CONCAT(latin, '!') AS loud, DATE(at) AS day FROM v", "key": ["e"], "offsetColumn": "id"}}
-- @sync {"source": {"table": null, "query": "SELECT v.*, u - 1 AS less, d * d AS square, CONCAT(latin, '!') AS loud, DATE(at) AS day FROM v", "key": ["id"], "offsetColumn": "id"}}
-- @matches expected
ALTER TABLE v MODIFY d DECIMAL(24,8); INSERT INTO v (d) VALUES (0.00000001);
-- @matches expected
-- @verify {"missing": 0, "changed": 0, "extra": 0}
