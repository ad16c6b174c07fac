-- An online schema tool swaps in a copy whose columns stand in another order, while the sync is paused.
-- @into mysql
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, a INT, b INT);
INSERT INTO t (a, b) VALUES (1, 2), (3, 4);
-- @sync
-- @matches
-- @pause
CREATE TABLE t_new (b INT, added VARCHAR(9) DEFAULT 'new', id INT AUTO_INCREMENT PRIMARY KEY, a INT);
INSERT INTO t_new (id, a, b) SELECT id, a, b FROM t;
RENAME TABLE t TO t_old, t_new TO t;
INSERT INTO t (a, b) VALUES (5, 6);
-- @resume
-- @matches
