create table book (id bigint primary key, title varchar(255));
insert into book (id, title) values (1, 'From the service');
