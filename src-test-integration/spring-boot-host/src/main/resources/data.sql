insert into customer (id, name, card) values (1, 'boss', '4111'), (2, 'guest', '5500');
insert into purchase (id, total, customer_id) values (1, 19.90, 1), (2, 0.10, 1), (3, 5.00, 2);
