package dev.rubidium.adapters.jdbc;

import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.table.SideReads;
import dev.rubidium.adapters.jdbc.table.Tables;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Function;
import org.apache.ibatis.exceptions.PersistenceException;

/** The side reads of one call in a caller's transaction. Once it has found the pool used up, it asks no more. */
final class SideConnections implements SideReads {
    private final Database database;
    private final Tables tables;
    private boolean usedUp;

    SideConnections(Database database, Tables tables) {
        this.database = database;
        this.tables = tables;
    }

    @Override
    public <R> Optional<R> tryRead(Function<Mappers, R> queries) {
        if (usedUp) {
            return Optional.empty();
        }
        try {
            Optional<R> result =
                    database.connections().besideCaller(link -> queries.apply(tables.mappers(link.connection())));
            usedUp = result.isEmpty();
            return result;
        } catch (SQLException e) {
            throw new PersistenceException(e);
        }
    }

    @Override
    public Mappers orElse(Mappers fallback) {
        return tryingEach(query -> query.apply(fallback));
    }

    @Override
    public Mappers evenIfUsedUp() {
        return tryingEach(this::betweenCheckIns);
    }

    private Object betweenCheckIns(Function<Mappers, Object> query) {
        try {
            return database.reserved()
                    .lend(
                            tables.dialect().queryTimeLimit(database.deadlines().lentQuery()),
                            link -> query.apply(tables.mappers(link.connection())));
        } catch (SQLException e) {
            throw new PersistenceException(new SQLException(
                    "The pool has no free connection, which this call needs beside yours, and the one for check-ins could not stand in",
                    e));
        }
    }

    private Mappers tryingEach(Function<Function<Mappers, Object>, Object> otherwise) {
        return new Mappers() {
            @Override
            public <M> M get(Class<M> type) {
                return type.cast(Proxy.newProxyInstance(
                        type.getClassLoader(), new Class<?>[] {type}, (proxy, query, arguments) -> {
                            query.setAccessible(true);
                            Function<Mappers, Object> call = on -> Calls.forward(query, on.get(type), arguments);
                            return tryRead(call).orElseGet(() -> otherwise.apply(call));
                        }));
            }
        };
    }
}
