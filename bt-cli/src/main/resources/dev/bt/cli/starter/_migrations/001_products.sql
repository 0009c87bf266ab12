-- This is SQLite's dialect, in which an INTEGER PRIMARY KEY numbers the rows by itself.
CREATE TABLE product (
    id INTEGER PRIMARY KEY,
    name VARCHAR(1000) NOT NULL,
    price DECIMAL(10, 2) NOT NULL
);
