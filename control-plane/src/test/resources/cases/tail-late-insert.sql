-- A lower id commits long after a higher one was read, and long after settleTime. Later rows do not wait for it.
-- @also mysql_57 mariadb
-- @into postgres
CREATE TABLE t (id BIGINT AUTO_INCREMENT PRIMARY KEY, v VARCHAR(9));
INSERT INTO t (v) VALUES ('first');
-- @sync {"source": {"offsetColumn": "id"}}
-- @matches
-- @as slow
BEGIN; INSERT INTO t (v) VALUES ('slow');
-- @as undone
BEGIN; INSERT INTO t (v) VALUES ('undone');
-- @as main
INSERT INTO t (v) VALUES ('fast');
-- @matches
-- @wait 10
INSERT INTO t (v) VALUES ('faster');
-- @matches
-- @as undone
ROLLBACK;
-- @as slow
COMMIT;
-- @matches
-- @lag {"rowsBehind": 0, "settledOffset": "5"}
