-- A table that Tidemark filled is known again as its copy, but only as a copy of the same rows.
CREATE TABLE t (id INT PRIMARY KEY, v INT); CREATE TABLE other LIKE t; INSERT INTO t VALUES (1, 1), (2, 2);
-- @mysql-target CREATE TABLE t (id INT PRIMARY KEY, v INT)
-- @defaults
-- @matches
-- @delete
DELETE FROM t WHERE id = 1;
-- @refused deletes {"deletes": null, "source": {"table": "other"}}
-- @refused deletes {"deletes": null, "source": {"where": "id > 5"}}
-- @defaults
-- @matches
