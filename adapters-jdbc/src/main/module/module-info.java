/** Open, because MyBatis reflects on the mappers and rows. */
open module dev.rubidium.adapters.jdbc {
    requires transitive dev.rubidium.application;
    requires transitive java.sql;
    requires com.fasterxml.jackson.databind;
    requires com.zaxxer.hikari;
    requires dev.rubidium.domain;
    requires org.mybatis;
    requires org.slf4j;
    requires static org.jspecify;

    exports dev.rubidium.adapters.jdbc;
}
