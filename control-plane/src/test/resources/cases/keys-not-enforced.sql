-- Of two rows that come to share a key which no index enforces, the target holds one, and the sync goes on.
-- @into postgres
CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, code INT NOT NULL);
-- @sync {"source": {"key": ["code"]}}
-- @lag {"phase": "TAILING"}
INSERT INTO t (code) VALUES (1), (1), (2);
-- @holds SELECT COUNT(*) = 2 FROM t
