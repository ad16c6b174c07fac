-- Rows that startFrom left out are neither missing nor copied by a repair. Later ones are both.
-- @into postgres
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, v INT);
INSERT INTO t SELECT i, i FROM helper.n WHERE i <= 500;
CREATE VIEW later AS SELECT * FROM t WHERE id > 500;
-- @sync {"source": {"startFrom": "latest"}}
INSERT INTO t SELECT i, i FROM helper.n WHERE i BETWEEN 501 AND 600;
-- @matches later
-- @target DELETE FROM t WHERE id = 550
-- @verify {"repair": true, "missing": 1, "changed": 0, "extra": 0, "rewritten": 1}
-- @matches-now later
