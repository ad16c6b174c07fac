-- With repairs off nothing vouches for the target, until someone asks the sync to catch up.
-- @into postgres
CREATE TABLE t (id INT PRIMARY KEY, v INT); INSERT INTO t SELECT i, i FROM helper.n;
-- @sync {"deletes": "delete", "deletesEvery": "off"}
-- @matches
DELETE FROM t WHERE id = 5; UPDATE t SET v = 0 WHERE id = 6;
-- @lag {"equalAsOf": null, "health": {"status": "HEALTHY"}}
-- @catch-up
