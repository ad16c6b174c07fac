-- Mode compare is chosen for a table without an offset column. An emptied source waits for a confirmation.
-- @into mysql
CREATE TABLE t (code VARCHAR(9) PRIMARY KEY, v INT);
INSERT INTO t SELECT CONCAT('c', i), i FROM helper.n WHERE i <= 1500;
-- @sync {"deletes": "delete", "compareEvery": "1s"}
-- @shows {"source": {"mode": "compare"}}
-- @reports FULL_PASSES
-- @matches
UPDATE t SET v = 0 WHERE code = 'c9'; INSERT INTO t VALUES ('a', 1);
-- @matches
DELETE FROM t WHERE code <> 'a';
-- @reports DELETES_HELD
-- @holds SELECT count(*) = 1501 FROM t
-- @post deletes/confirm
-- @matches
