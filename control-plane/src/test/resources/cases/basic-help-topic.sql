-- Text that nobody wrote for a test: the server's own manual.
-- @into postgres
CREATE TABLE t (PRIMARY KEY (help_topic_id)) SELECT * FROM mysql.help_topic;
-- @sync
-- @matches
-- @holds SELECT count(*) > 500 FROM t
