-- The server runs at +05:45. A view's DATE(ts), and a filter, mean the day that the application reads there.
-- @into postgres
CREATE TABLE base (id INT PRIMARY KEY, ts TIMESTAMP NULL);
INSERT INTO base VALUES (1, '2026-03-01 02:00:00'), (2, '2026-03-02 02:00:00');
CREATE VIEW t AS SELECT id, ts, CAST(DATE(ts) AS CHAR(10)) AS day FROM base;
-- @sync {"source": {"key": ["id"], "offsetColumn": "ts", "where": "ts >= '2026-03-02'"}}
-- @lag {"phase": "TAILING"}
-- @holds SELECT COUNT(*) = 1 FROM t WHERE day = '2026-03-02'
INSERT INTO base VALUES (3, '2026-03-03 02:00:00');
-- @holds SELECT COUNT(*) = 2 AND MAX(day) = '2026-03-03' FROM t
-- @verify {"missing": 0, "changed": 0, "extra": 0}
-- @postgres SELECT ts = '2026-03-01 20:15:00Z' FROM t WHERE id = 2
