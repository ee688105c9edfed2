package dev.rubidium.domain.key;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.value.Names;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class KeyTest {
    @Provide
    Arbitrary<String> names() {
        return Arbitraries.of("a", "A", " ", ".", "\u00e9", "\uff21", "\ud83d\ude00", "\ud83d\ude01")
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1")
    void namesSortAsTheirUtf8BytesDo(@ForAll("names") String left, @ForAll("names") String right) {
        int byBytes =
                Arrays.compareUnsigned(left.getBytes(StandardCharsets.UTF_8), right.getBytes(StandardCharsets.UTF_8));

        assertThat(Integer.signum(Names.ORDER.compare(left, right))).isEqualTo(Integer.signum(byBytes));
    }

    @Test
    void keysSortByGroupAndThenByName() {
        assertThat(List.of(new JobKey("z", "a"), new JobKey("a", "a "), new JobKey("b", "a ")))
                .isSorted();
    }

    @Test
    void aNameThatNoStoreCouldKeepIsRefusedAndNeverCut() {
        String longest = "x".repeat(Names.MAX_LENGTH);

        assertThat(JobKey.jobKey(longest).name()).isEqualTo(longest);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> JobKey.jobKey(longest + "x"))
                .withMessageContainingAll("job name", "201", "200");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new TriggerKey("t", ""))
                .withMessageContaining("trigger group");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new TriggerKey("\ude00", "g"))
                .withMessageContaining("surrogate");
    }

    @Property(seed = "2")
    void shortenedTextFitsAndIsWholeUnicode(@ForAll("names") String text) {
        String cut = Names.shorten(text + "tail", 6);

        assertThat(Names.requireUnicode("text", cut)).hasSizeLessThanOrEqualTo(6);
    }

    @Test
    void theStableHashNeverChanges() {
        assertThat(Names.stableHash("billing.nightly")).isEqualTo(0x975b0b9004a50f1fL);
    }

    @Test
    void matchersCombine() {
        Matcher matcher = GroupMatcher.groupContains("ill")
                .and(Matcher.name(name -> name.startsWith("x")).negate())
                .or(Matcher.keyEquals(JobKey.jobKey("x")));
        List<Key> keys = List.of(
                new JobKey("a", "billing"), new JobKey("x", "billing"), JobKey.jobKey("x"), TriggerKey.triggerKey("x"));

        assertThat(keys).extracting(matcher::matches).containsExactly(true, false, true, false);
    }

    @Test
    void limitsOfJobsSortBeforeNamedOnes() {
        assertThat(List.<LimitKey>of(
                        new LimitKey.OfJob(JobKey.jobKey("y")),
                        new LimitKey.OfJob(JobKey.jobKey("z")),
                        new LimitKey.Named("A"),
                        new LimitKey.Named("a")))
                .isSorted();
    }
}
