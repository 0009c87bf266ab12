-- For SQLite, MySQL and MariaDB. Only the last two read the comments that start with an exclamation mark.
-- Times are milliseconds since 1970, which mean the same in every zone.

create table account (
    id varchar(36) not null primary key,
    name varchar(300) not null,
    name_key varchar(600) not null unique,
    password_hash varchar(200) not null,
    tries integer not null default 0,
    tried_ms bigint not null default 0
) /*! character set utf8mb4 collate utf8mb4_bin */;

create table note (
    owner varchar(36) not null,
    id varchar(36) not null,
    version integer not null default 1,
    written_ms bigint not null,
    deleted_ms bigint,
    text mediumtext not null,
    file_name varchar(100),
    file_content mediumblob,
    primary key (owner, id),
    foreign key (owner) references account (id)
) /*! character set utf8mb4 collate utf8mb4_bin */;
