--liquibase formatted sql
--changeset service:loan
create table loan (id int);
