-- MySQL's TEXT ends at 64 KiB, which thousands of tables exceed. The other stores read these lines as comments.
/*!50000 ALTER TABLE stored_sync MODIFY registration LONGTEXT NOT NULL */;
/*!50000 ALTER TABLE run_intent MODIFY plan_json LONGTEXT NOT NULL */;
/*!50000 ALTER TABLE run_progress MODIFY tally_json LONGTEXT NOT NULL */;
