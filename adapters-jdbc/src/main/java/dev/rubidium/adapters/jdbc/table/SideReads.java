package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Mappers;
import java.util.Optional;
import java.util.function.Function;

/** Reads what is committed, from beside a caller's transaction, on a connection that is held only meanwhile. */
public interface SideReads {
    /** The result of some queries, or nothing if the pool has no connection to spare. */
    <R> Optional<R> tryRead(Function<Mappers, R> queries);

    /** Mappers that try each query here, and otherwise run it on the given mappers. */
    Mappers orElse(Mappers fallback);

    /** Mappers that need no spare connection. They are for brief queries that wait for no row, and fail on a slow one. */
    Mappers evenIfUsedUp();
}
