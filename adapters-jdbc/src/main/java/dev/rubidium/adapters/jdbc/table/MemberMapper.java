package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.json.NamesJson;
import dev.rubidium.adapters.jdbc.sql.Columns;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.Table;
import dev.rubidium.domain.cluster.Member;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The members, as rows and queries. A check-in has its own row, so it never waits for the one that is the fence. */
interface MemberMapper {
    Columns<Long> NODE = Columns.of("node", (id, row) -> row.add(id));

    /** Both rows have this flag, so that neither the fence nor a check-in has to read the other's row. */
    Columns<Member> EXPELLED = Columns.of("expelled", (member, row) -> row.add(true));

    Table<Long, Member> MEMBERS = Table.of(
                    "rb_members",
                    NODE,
                    Member::id,
                    Columns.of(
                            "node_name, lease, joined_at",
                            (member, row) -> row.add(member.name(), member.lease(), member.joinedAt())))
            .updating(Member::id, EXPELLED);

    Table<Long, Member> CHECK_INS = Table.of(
                    "rb_member_check_ins",
                    NODE,
                    Member::id,
                    Columns.of(
                            "checked_in_at, job_types, standby",
                            (member, row) -> row.add(
                                    member.checkedInAt(),
                                    NamesJson.encodeJobTypes(member.jobTypes()),
                                    member.standby())))
            .updating(Member::id, EXPELLED);

    String SELECT = """
            SELECT ${now}, m.node, node_name, lease, joined_at, checked_in_at, job_types, standby
            FROM rb_members m ${PRIMARY} ${join} rb_member_check_ins c ${PRIMARY}
            ON c.scheduler = m.scheduler AND c.node = m.node WHERE m.scheduler = ${scheduler}
            """;

    @Select("SELECT ${now}")
    long now();

    @Select("SELECT ${now} FROM rb_members WHERE scheduler = ${scheduler} AND node = #{node} AND expelled = 0 #{lock}")
    Optional<Long> fence(long node, Sql lock);

    @Select(SELECT + "ORDER BY m.node")
    List<Sighting> all();

    /** All members, but this one only if it is not expelled. */
    @Select(SELECT + "AND (m.node <> #{node} OR c.expelled = 0) ORDER BY m.node")
    List<Sighting> asSeenBy(long node);

    @Select(SELECT + "AND m.node = #{node} FOR UPDATE SKIP LOCKED")
    Optional<Sighting> tryLock(long node);

    @Update("""
            UPDATE rb_member_check_ins
            SET checked_in_at = COALESCE(#{time}, ${now}), job_types = #{jobTypes}, standby = #{standby}
            WHERE scheduler = ${scheduler} AND node = #{node} AND expelled = 0""")
    void checkIn(long node, @Nullable Instant time, byte @Nullable [] jobTypes, boolean standby);

    @Update("""
            UPDATE rb_member_check_ins SET started_through = GREATEST(started_through, #{sequence})
            WHERE scheduler = ${scheduler} AND node = #{node} AND expelled = 0""")
    int markStarted(long node, long sequence);

    @Select("SELECT started_through FROM rb_member_check_ins WHERE scheduler = ${scheduler} AND node = #{node}")
    Optional<Long> startedThrough(long node);

    @Select("""
            SELECT COUNT(*) FROM rb_member_check_ins
            WHERE scheduler = ${scheduler} AND node = #{node} AND expelled = 0 AND started_through >= #{sequence}""")
    int countMarked(long node, long sequence);

    @Select("SELECT token FROM rb_schedulers WHERE id = ${scheduler} #{lock}")
    Optional<Long> token(Sql lock);

    /** A member, and the server's time when it was read. */
    record Sighting(long now, Member member) {}

    static Sighting read(Row row) throws SQLException {
        return new Sighting(
                row.number(),
                new Member(
                        row.number(),
                        row.text(),
                        Duration.ofMillis(row.number()),
                        row.time(),
                        row.time(),
                        jobTypes(row),
                        row.flag()));
    }

    /** Unreadable types must not keep the others from checking in; the member's next check-in mends them. */
    private static Set<String> jobTypes(Row row) throws SQLException {
        try {
            return NamesJson.decodeJobTypes(row.bytesOrNull());
        } catch (IllegalArgumentException e) {
            return Set.of();
        }
    }
}
