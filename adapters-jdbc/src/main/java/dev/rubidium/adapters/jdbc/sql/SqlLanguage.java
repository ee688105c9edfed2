package dev.rubidium.adapters.jdbc.sql;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.ibatis.executor.parameter.ParameterHandler;
import org.apache.ibatis.mapping.BoundSql;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.mapping.ParameterMapping;
import org.apache.ibatis.mapping.SqlSource;
import org.apache.ibatis.parsing.PropertyParser;
import org.apache.ibatis.parsing.XNode;
import org.apache.ibatis.scripting.LanguageDriver;
import org.apache.ibatis.session.Configuration;

/**
 * The mappers' language. <code>${name}</code> is a setting, filled in once; <code>#{name}</code> is a value, added
 * as {@link Sql} adds values. A statement is split when its mapper is loaded, so a call only joins the pieces.
 */
public final class SqlLanguage implements LanguageDriver {
    /** MyBatis sees one parameter of this name, which is the whole statement with its values. */
    private static final String STATEMENT = "statement";

    private static final Pattern BRACES = Pattern.compile("#\\{|}");

    @Override
    public SqlSource createSqlSource(Configuration configuration, String script, Class<?> parameterType) {
        String statement = PropertyParser.parse(script, configuration.getVariables());
        String[] pieces = BRACES.split(statement.replaceAll("\\s+", " "), -1);
        List<ParameterMapping> mappings =
                List.of(new ParameterMapping.Builder(configuration, STATEMENT, Object.class).build());
        return parameters -> {
            Sql sql = Sql.of(pieces[0]);
            for (int i = 1; i < pieces.length; i += 2) {
                sql.value(parameters instanceof Map<?, ?> named ? named.get(pieces[i]) : parameters);
                sql.syntax(pieces[i + 1]);
            }
            BoundSql bound = new BoundSql(configuration, sql.toString(), mappings, parameters);
            bound.setAdditionalParameter(STATEMENT, sql);
            return bound;
        };
    }

    @Override
    public SqlSource createSqlSource(Configuration configuration, XNode script, Class<?> parameterType) {
        return createSqlSource(configuration, script.getStringBody(), parameterType);
    }

    @Override
    public ParameterHandler createParameterHandler(MappedStatement statement, Object parameters, BoundSql sql) {
        return new ParameterHandler() {
            @Override
            public Object getParameterObject() {
                return parameters;
            }

            @Override
            public void setParameters(PreparedStatement prepared) throws SQLException {
                statementOf(sql).bind(prepared);
            }
        };
    }

    static Sql statementOf(BoundSql bound) {
        return (Sql) bound.getAdditionalParameter(STATEMENT);
    }
}
