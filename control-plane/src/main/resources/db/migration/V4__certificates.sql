-- A connection's own certificates. The client's key is sealed as a password is.
ALTER TABLE stored_connection ADD COLUMN tls_ca TEXT;
ALTER TABLE stored_connection ADD COLUMN tls_fingerprint VARCHAR(95);
ALTER TABLE stored_connection ADD COLUMN client_certificate TEXT;
ALTER TABLE stored_connection ADD COLUMN sealed_client_key TEXT;
