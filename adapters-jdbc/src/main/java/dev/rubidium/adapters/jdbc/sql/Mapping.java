package dev.rubidium.adapters.jdbc.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.ibatis.executor.Executor;
import org.apache.ibatis.executor.statement.PreparedStatementHandler;
import org.apache.ibatis.executor.statement.SimpleStatementHandler;
import org.apache.ibatis.executor.statement.StatementHandler;
import org.apache.ibatis.mapping.BoundSql;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.LocalCacheScope;
import org.apache.ibatis.session.ResultHandler;
import org.apache.ibatis.session.RowBounds;
import org.apache.ibatis.session.defaults.DefaultSqlSession;
import org.apache.ibatis.transaction.managed.ManagedTransaction;
import org.jspecify.annotations.Nullable;

/** MyBatis, set up for one scheduler in one database. It shares nothing with an application's own MyBatis. */
public final class Mapping {
    private final Configuration configuration;

    /** Mappers know the scheduler's id as <code>${scheduler}</code>, and the hint for a primary key as <code>${PRIMARY}</code>. */
    public Mapping(SqlDialect dialect, SizeLimit sizeLimit, int scheduler) {
        configuration = new SizeCheckingConfiguration(dialect, sizeLimit);
        Properties settings = new Properties();
        settings.setProperty("scheduler", Integer.toString(scheduler));
        settings.setProperty("nowMicros", dialect.nowMicros());
        settings.setProperty("now", dialect.nowMillis());
        settings.setProperty("join", dialect.join());
        settings.setProperty("PRIMARY", dialect.useIndex("PRIMARY"));
        configuration.setVariables(settings);
        configuration.setDefaultScriptingLanguage(SqlLanguage.class);
        configuration.setCacheEnabled(false);
        configuration.setLocalCacheScope(LocalCacheScope.STATEMENT);
        configuration.addMapper(BatchMapper.class);
    }

    /** Says how to read a result type. */
    public <T> Mapping reads(Class<T> type, Row.Reader<T> reader) {
        configuration.getTypeHandlerRegistry().register(type, new RowHandler<>(reader));
        return this;
    }

    /** Loads mappers, whose result types it must know by now. */
    public Mapping with(Class<?>... mappers) {
        Stream.of(mappers).forEach(configuration::addMapper);
        return this;
    }

    /** Mappers that use the connection, and neither commit nor close it. */
    public Mappers on(Connection connection) {
        Executor executor = configuration.newExecutor(new ManagedTransaction(connection, false));
        return new DefaultSqlSession(configuration, executor)::getMapper;
    }

    /** Checks the size of each statement that has parameters. The others are cut to size, and need no preparing. */
    private static final class SizeCheckingConfiguration extends Configuration {
        private final SqlDialect dialect;
        private final SizeLimit sizeLimit;

        SizeCheckingConfiguration(SqlDialect dialect, SizeLimit sizeLimit) {
            this.dialect = dialect;
            this.sizeLimit = sizeLimit;
        }

        @Override
        @SuppressWarnings("rawtypes") // As MyBatis declares it.
        public StatementHandler newStatementHandler(
                Executor executor,
                MappedStatement statement,
                Object parameters,
                RowBounds bounds,
                ResultHandler results,
                @Nullable BoundSql ofQuery) {
            BoundSql bound = ofQuery != null ? ofQuery : statement.getBoundSql(parameters);
            Sql sql = SqlLanguage.statementOf(bound);
            if (!sql.hasParameters()) {
                return new SimpleStatementHandler(executor, statement, parameters, bounds, results, bound);
            }
            return new PreparedStatementHandler(executor, statement, parameters, bounds, results, bound) {
                @Override
                protected Statement instantiateStatement(Connection connection) throws SQLException {
                    sizeLimit.check(sql, connection);
                    return connection.prepareStatement(sql.textFor(dialect, connection));
                }
            };
        }
    }
}
