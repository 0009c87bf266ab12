-- The tables of the 0.1.0 sample, holding the same accounts and notes as sample-notes.
ALTER DATABASE CHARACTER SET latin1;
CREATE TABLE IF NOT EXISTS sample_account (
    name VARCHAR(20) COLLATE utf8mb4_bin PRIMARY KEY,
    hash VARCHAR(200) NOT NULL
) CHARACTER SET utf8mb4;
CREATE TABLE IF NOT EXISTS sample_note (
    id BIGINT AUTO_INCREMENT PRIMARY KEY,
    owner VARCHAR(20) NOT NULL,
    text TEXT NOT NULL,
    written CHAR(16) NOT NULL,
    file_name VARCHAR(100),
    content MEDIUMBLOB,
    INDEX (owner)
) CHARACTER SET utf8mb4;
INSERT INTO sample_account VALUES ('ada', '$2b$12$GiXHpIgq2WktVLFHQOL.R.pml4yE7PaRSjDU5A5GuduevA/qmjXU6');
INSERT INTO sample_account VALUES ('eve', '$2b$12$c9WVHNx61pWdr2xeTRneXOkhwOavvQPzLuLvdFcL7fU0ankqjzMX6');
INSERT INTO sample_note VALUES (1, 'ada', '茶 😀 first', '2027-01-02 16:13', NULL, NULL);
INSERT INTO sample_note VALUES (2, 'eve', 'Mine', '2027-01-02 16:13', NULL, NULL);
INSERT INTO sample_note VALUES (3, 'ada', 'With a file', '2027-01-02 16:13', 'page.html', x'00ffc3280d0a');
