insert into book (id, title) values (2, 'From a library');
