--liquibase formatted sql
--changeset library:shelf
create table shelf (id int);
