-- Without a primary key, a unique index serves only if it cannot hold NULL.
-- @into postgres
CREATE TABLE t (alias VARCHAR(9), code VARCHAR(9) NOT NULL, v INT, ts TIMESTAMP(3) NOT NULL DEFAULT NOW(3) ON UPDATE NOW(3), UNIQUE KEY a (alias), UNIQUE KEY b (code), KEY (ts));
INSERT INTO t (code, v) SELECT i, 0 FROM helper.n WHERE i <= 4000;
-- @sync
-- @shows {"source": {"key": ["code"]}}
-- @matches
UPDATE t SET v = 1 WHERE code LIKE '7%';
-- @matches
