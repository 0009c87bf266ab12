package dev.bt.lib;

import dev.bt.lib.http.Reqwest;
import dev.bt.lib.mysql.Mysql;
import dev.bt.lib.mysql.Transaction;
import java.util.List;

/** The HTTP and MySQL clients. Loading these classes loads none of the libraries behind them. */
public final class ClientLibrary {
    public static final List<Class<?>> CLASSES = List.of(Reqwest.class, Mysql.class, Transaction.class);

    private ClientLibrary() {}
}
