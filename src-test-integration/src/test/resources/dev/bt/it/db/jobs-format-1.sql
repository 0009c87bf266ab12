-- A job table in format 1, on SQLite. The row "later" stands for a format of a later release.
create table bt_jobs (task_name varchar(16) not null, task_instance varchar(64) not null, file_key varchar(32) not null,
  task_data text not null, execution_time bigint not null, picked boolean not null, picked_by varchar(50),
  last_success bigint, last_failure bigint, consecutive_failures int, last_heartbeat bigint,
  version bigint not null, primary key (task_name, task_instance));
create index bt_jobs_due on bt_jobs (picked, execution_time);
insert into bt_jobs values ('job', 'waits', 'b77df80148883e55987d53c9', '{"format":1,"file":"_jobs/types.bt","attempts":5,"retry_ms":2000,"timeout_ms":0,"failures":1,"interruptions":0,"error":"no luck"}
{"price":"$decimal:4.50","whole":2.0,"text":"$text:$5 for Gr\u00FC\u00DFe","none":"$empty:","list":[null,true,7],"bytes":"$bytes:aGk=","time":"$date:2025-10-25T23:30:00Z Europe/Berlin","html":"$html:<b>","huge":"$float:Infinity"}',
  1798900000000, 0, null, null, null, null, null, 1);
insert into bt_jobs values ('job', 'cut', 'e365cd8669fd3e9e8aa68616', '{"format":1,"file":"say.bt","attempts":5,"retry_ms":2000,"timeout_ms":0,"failures":0,"interruptions":0,"error":null}
"after a crash"',
  1798900000001, 1, 'a dead node', null, null, null, 1798900000001, 2);
insert into bt_jobs values ('failed', 'gave-up', 'e365cd8669fd3e9e8aa68616', '{"format":1,"file":"say.bt","attempts":5,"retry_ms":2000,"timeout_ms":0,"failures":5,"interruptions":0,"error":"no luck"}
7',
  1798900000002, 0, null, null, null, null, null, 1);
insert into bt_jobs values ('job', 'later', 'e365cd8669fd3e9e8aa68616', '{"format":999}
7',
  1798900000003, 0, null, null, null, null, null, 1);
insert into bt_jobs values ('schedule', 'bd0e2ddc5b2837afbddcbdba', 'e365cd8669fd3e9e8aa68616', '{"format":1,"file":"say.bt","attempts":5,"retry_ms":2000,"timeout_ms":0,"failures":0,"interruptions":0,"error":null}
"$empty:"',
  1893466800000, 0, null, null, null, null, null, 1);
