package dev.rubidium.adapters.jdbc.dialect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class DialectsTest {
    @Test
    void mariaDbIsKnownByItsVersionWhateverTheDriverCallsIt() {
        assertThat(Dialects.of("MySQL", "5.5.5-10.11.6-MariaDB-0+deb12u1")).isInstanceOf(MariaDb.class);
        assertThat(Dialects.of("MariaDB", "11.4.2-MariaDB")).isInstanceOf(MariaDb.class);
        assertThat(Dialects.of("MySQL", "8.0.36-28")).isInstanceOf(MySql.class);
    }

    @Test
    void anOldOrForeignDatabaseIsRefusedWithWhatIsNeeded() {
        assertThatThrownBy(() -> Dialects.of("MySQL", "5.7.44")).hasMessageContainingAll("5.7.44", "8.0.20");
        assertThatThrownBy(() -> Dialects.of("MySQL", "5.5.5-10.5.1-MariaDB")).hasMessageContaining("MariaDB 10.11");
        assertThatThrownBy(() -> Dialects.of("PostgreSQL", "16.2")).hasMessageContaining("PostgreSQL");
    }
}
