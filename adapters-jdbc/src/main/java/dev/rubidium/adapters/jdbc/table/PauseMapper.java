package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.json.NamesJson;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.domain.pause.PausedGroups;
import java.sql.SQLException;
import java.util.Optional;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The row that holds a scheduler's pauses of groups. */
interface PauseMapper {
    /** The pauses are sent only if they have changed. */
    @Select("""
            SELECT revision, CASE WHEN revision <> #{known} THEN paused_groups END
            FROM rb_group_pauses WHERE scheduler = ${scheduler} #{lock}""")
    Optional<Revision> pauses(long known, Sql lock);

    @Update(
            "UPDATE rb_group_pauses SET revision = #{revision}, paused_groups = #{pauses} WHERE scheduler = ${scheduler}")
    void setPauses(long revision, byte @Nullable [] pauses);

    /** The pauses, with a number that changes with them. */
    record Revision(long number, PausedGroups pauses) {}

    /** Unreadable pauses count as a pause of everything: nothing runs by mistake, and resuming all mends them. */
    static Revision read(Row row) throws SQLException {
        long number = row.number();
        try {
            return new Revision(number, NamesJson.decodePauses(row.bytesOrNull()));
        } catch (IllegalArgumentException e) {
            return new Revision(number, PausedGroups.NONE.pausingAll());
        }
    }
}
