-- An invisible index is none. An offset in the future is refused, and so is a move once the target is gone.
-- @into postgres
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, at TIMESTAMP NOT NULL DEFAULT NOW() ON UPDATE NOW(), KEY hidden (at) INVISIBLE);
CREATE TABLE wide (name VARCHAR(700) PRIMARY KEY) CHARACTER SET utf8mb4; INSERT INTO t () VALUES (), ();
-- @sync {"source": {"table": "wide"}, "target": {"table": "wide"}}
-- @reports KEY_MAY_NOT_FIT
-- @delete
-- @refused future {"source": {"offsetColumn": "at", "startFrom": "2036-01-01"}}
-- @sync
-- @shows {"source": {"offsetColumn": "id"}}
-- @matches
-- Past the highest id, nothing has gone back.
-- @offset {"offset": "10"}
-- @lag {"state": "RUNNING", "offset": "10"}
INSERT INTO t (id) VALUES (11);
-- @matches
-- @never-reported OFFSET_REGRESSED
-- @target DROP TABLE t
-- @offset-refused earliest {"offset": "latest"}
