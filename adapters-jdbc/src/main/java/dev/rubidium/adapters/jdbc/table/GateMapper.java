package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.json.NamesJson;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.domain.pause.PausedGroups;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The rows that stand for a whole scheduler. */
interface GateMapper {
    /** The pauses are sent only if they have changed. */
    @Select("""
            SELECT ${now}, revision, CASE WHEN revision <> #{known} THEN paused_groups END
            FROM rb_locks WHERE scheduler = ${scheduler} #{lock}""")
    Optional<Reading> gate(long known, Sql lock);

    @Update("UPDATE rb_locks SET revision = #{revision}, paused_groups = #{pauses} WHERE scheduler = ${scheduler}")
    void setPauses(long revision, byte @Nullable [] pauses);

    @Select("SELECT token FROM rb_schedulers WHERE id = ${scheduler} #{lock}")
    Optional<Long> token(Sql lock);

    @Select("SELECT slot FROM rb_lock_shares WHERE slot = MOD(${session}, 64) FOR UPDATE")
    int lockOneShare();

    @Select("SELECT slot FROM rb_lock_shares FOR UPDATE")
    List<Integer> lockAllShares();

    /** The gate's row at the server's time. */
    record Reading(long now, long revision, PausedGroups pauses) {}

    /** Unreadable pauses count as a pause of everything: nothing new runs by mistake, and resuming all mends them. */
    static Reading read(Row row) throws SQLException {
        long now = row.number();
        long revision = row.number();
        try {
            return new Reading(now, revision, NamesJson.decodePauses(row.bytesOrNull()));
        } catch (IllegalArgumentException e) {
            return new Reading(now, revision, PausedGroups.NONE.pausingAll());
        }
    }
}
