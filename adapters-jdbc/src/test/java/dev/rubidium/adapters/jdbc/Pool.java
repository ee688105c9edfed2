package dev.rubidium.adapters.jdbc;

import com.mysql.cj.jdbc.MysqlXADataSource;
import com.zaxxer.hikari.HikariDataSource;
import javax.sql.DataSource;

/** The ways in which an application can give the store its connections. */
enum Pool {
    OWN,
    HIKARI,
    /** It hands out connections without auto-commit, as applications that use Hibernate often set it. */
    HIKARI_WITHOUT_AUTO_COMMIT,
    TOMCAT,
    XA,
    MARIADB_DRIVER;

    JdbcStore store(Sandbox box, String url, int size) {
        return this == OWN ? JdbcStore.url(url) : JdbcStore.dataSource(dataSource(box, url, size));
    }

    DataSource dataSource(Sandbox box, String url, int size) {
        if (this == TOMCAT || this == XA) {
            var tomcat = new org.apache.tomcat.jdbc.pool.DataSource();
            if (this == XA) {
                MysqlXADataSource xa = new MysqlXADataSource();
                xa.setUrl(url);
                tomcat.setDataSource(xa);
            } else {
                tomcat.setDriverClassName("com.mysql.cj.jdbc.Driver");
                tomcat.setUrl(url);
            }
            tomcat.setInitialSize(0);
            tomcat.setMinIdle(0);
            tomcat.setMaxIdle(size);
            tomcat.setMaxActive(size);
            box.closing(() -> tomcat.close(true));
            return tomcat;
        }
        HikariDataSource hikari = box.closing(new HikariDataSource());
        hikari.setJdbcUrl(this == MARIADB_DRIVER ? url.replace("jdbc:mysql:", "jdbc:mariadb:") : url);
        hikari.setMaximumPoolSize(size);
        hikari.setAutoCommit(this != HIKARI_WITHOUT_AUTO_COMMIT);
        return hikari;
    }
}
