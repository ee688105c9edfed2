package dev.rubidium.contract;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.cluster.Member;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Members and their check-ins at the port. */
abstract class ClusterRowContract extends PortFixture {
    @Test
    void aCheckInRenewsOneMemberAndListsAll() {
        Member other = member(Long.MAX_VALUE);
        write(changes -> List.of(other, member(1)).forEach(changes.members()::insert));
        clock.advance(ofSeconds(3));

        JobStore.Roster roster = store.checkIn(1, Set.copyOf(AWKWARD_NAMES), true);

        Member renewed = new Member(1, "node 1", ofSeconds(15), START, second(3), Set.copyOf(AWKWARD_NAMES), true);
        assertThat(roster).isEqualTo(new JobStore.Roster(second(3), List.of(renewed, other)));
        assertThat(read(StoreReader::members)).containsExactly(renewed, other);
        Optional<Member> locked = store.transact(transaction -> transaction.tryLockMember(1));
        assertThat(locked).contains(renewed);
    }

    @Test
    void aMembersMarkOnlyRisesAndGoesWithIt() {
        write(changes -> List.of(member(1), member(2)).forEach(changes.members()::insert));
        Supplier<List<Long>> marks = () -> read(reader -> List.of(reader.startedThrough(1), reader.startedThrough(2)));

        assertThat(List.of(7L, 7L, 3L)).allMatch(sequence -> store.markStarted(1, sequence));
        assertThat(marks.get()).containsExactly(7L, 0L);

        write(changes -> changes.members().delete(1L));
        assertThat(store.markStarted(1, 8)).isFalse();
        assertThat(marks.get()).containsExactly(0L, 0L);
    }

    @Test
    void aDeletedMemberIsFencedOffAndCannotCheckIn() {
        write(changes -> changes.members().insert(member(1)));
        Supplier<Optional<Instant>> fence = () -> store.transact(tx -> tx.lockMember(1, LockMode.SHARE));
        assertThat(fence.get()).contains(START);

        write(changes -> changes.members().delete(1L));

        assertThat(store.checkIn(1, TYPES, false)).isEqualTo(new JobStore.Roster(START, List.of()));
        assertThat(fence.get()).isEmpty();
        Optional<Member> locked = store.transact(transaction -> transaction.tryLockMember(1));
        assertThat(locked).isEmpty();
    }

    @Test
    void aCheckInDoesNotWaitForATransactionThatHoldsTheMember() {
        write(changes -> changes.members().insert(member(1)));
        clock.advance(ofSeconds(1));

        JobStore.Roster roster =
                whileHolding(tx -> tx.lockMember(1, LockMode.WAIT), () -> store.checkIn(1, TYPES, false));

        assertThat(roster.members()).extracting(Member::checkedInAt).containsExactly(second(1));
    }

    @Test
    void anExpelledMemberKeepsItsMarkForRecoveryAndCanDoNothingMore() {
        write(changes -> List.of(member(1), member(2)).forEach(changes.members()::insert));
        assertThat(store.markStarted(1, 7)).isTrue();

        write(changes -> changes.members().update(member(1)));
        clock.advance(ofSeconds(1));

        assertThat(store.<Optional<Instant>>transact(tx -> tx.lockMember(1, LockMode.SHARE)))
                .isEmpty();
        assertThat(store.checkIn(1, TYPES, true).members()).containsExactly(member(2));
        assertThat(List.of(7L, 8L)).noneMatch(sequence -> store.markStarted(1, sequence));
        assertThat(read(StoreReader::members)).containsExactly(member(1), member(2));
        assertThat(store.checkIn(2, TYPES, false).members()).contains(member(1));
        assertThat(store.<Optional<Member>>transact(tx -> tx.tryLockMember(1))).contains(member(1));
        assertThat(store.<Long>read(reader -> reader.startedThrough(1))).isEqualTo(7);
    }
}
