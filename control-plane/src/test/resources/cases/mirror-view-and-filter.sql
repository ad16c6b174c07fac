-- A view gives no hint of a change. Its rows change through a joined table, and one leaves the filter.
-- @into postgres
CREATE TABLE kinds (id INT PRIMARY KEY, name VARCHAR(9)); INSERT INTO kinds VALUES (0, 'even'), (1, 'odd');
CREATE TABLE things (id INT PRIMARY KEY, kind INT, wanted INT); INSERT INTO things SELECT i, i % 2, 1 FROM helper.n WHERE i <= 50;
CREATE VIEW t AS SELECT things.id, name, wanted FROM things JOIN kinds ON kinds.id = kind;
CREATE VIEW expected AS SELECT * FROM t WHERE wanted = 1;
-- @defaults {"source": {"key": ["id"], "offsetColumn": "id", "where": "wanted = 1"}}
-- @matches expected
UPDATE kinds SET name = 'uneven' WHERE id = 1; UPDATE things SET wanted = 0 WHERE id = 4;
-- @equal-as-of-now expected
