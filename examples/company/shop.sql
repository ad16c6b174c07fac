-- The source that tidemark.yaml beside this file is written for.
CREATE TABLE customer (
    id       INT AUTO_INCREMENT PRIMARY KEY,
    Name     VARCHAR(80) NOT NULL,
    title    VARBINARY(40),
    email    VARCHAR(200),
    phone    VARCHAR(30),
    password CHAR(60),
    active   TINYINT NOT NULL DEFAULT 1
);
CREATE TABLE orders (
    id          BIGINT AUTO_INCREMENT PRIMARY KEY,
    customer_id INT            NOT NULL,
    total       DECIMAL(10, 2) NOT NULL,
    updated_at  DATETIME(3)    NOT NULL DEFAULT NOW(3) ON UPDATE NOW(3),
    KEY (updated_at)
);
CREATE TABLE tmp_import (line TEXT);

INSERT INTO customer (Name, title, email, phone, password, active) VALUES
    ('Zoë', 'Dr', 'zoe@example.com', '+64 4 555 0100', 'not-a-real-hash', 1),
    ('Sam', NULL, 'sam@example.com', NULL, 'not-a-real-hash', 0);
INSERT INTO orders (customer_id, total) VALUES (1, 19.90), (2, 250);
