package dev.rubidium.adapters.jdbc.migration;

import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.application.store.StoreTransaction;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;

/**
 * One pass over an old table. Each page is one transaction, which also notes how far the pass has come. So a step keeps
 * nothing in memory: it reads what earlier pages decided from the new tables.
 *
 * @param what what it carries over, for the log
 * @param filter the rows that it needs
 * @param isNeeded asked before the first page, so that a pass which could change nothing is left out
 */
record Step(String what, OldTable table, Sql filter, Condition isNeeded, Work work) {
    /** A fact about the new tables. */
    interface Condition {
        boolean holds(Target target) throws SQLException;
    }

    /** Carries a page over. */
    interface Work {
        void run(Page page, Target target) throws SQLException;
    }

    /** One scheduler's part of the new tables, in a page's transaction. */
    record Target(Connection connection, int scheduler, String name, StoreTransaction store) {}

    static Step of(String what, OldTable table, Sql filter, Work work) {
        return new Step(what, table, filter, target -> true, work);
    }

    static Step of(String what, OldTable table, Work work) {
        return of(what, table, Sql.of("1 = 1"), work);
    }

    /** For a table whose rows are the same in both versions. */
    static Step copying(String what, OldTable table, String newTable, String columns) {
        return of(what, table, (page, target) -> page.copyTo(newTable, columns, Map.of()));
    }
}
