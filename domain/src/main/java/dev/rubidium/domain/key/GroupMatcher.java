package dev.rubidium.domain.key;

import dev.rubidium.domain.internal.value.Names;

/** Chooses groups by comparing their names with a text, which has no wildcards. */
public record GroupMatcher(Operator operator, String text) implements Matcher {
    /** How a group's name is compared with the text. */
    public enum Operator {
        EQUALS,
        STARTS_WITH,
        ENDS_WITH,
        CONTAINS,
        ANY
    }

    /** Checks the text against {@link Names}. */
    public GroupMatcher {
        if (operator == Operator.EQUALS || !text.isEmpty()) {
            Names.require("group", text);
        }
    }

    /** Exactly this group. */
    public static GroupMatcher groupEquals(String group) {
        return new GroupMatcher(Operator.EQUALS, group);
    }

    /** Groups that start with the text. */
    public static GroupMatcher groupStartsWith(String text) {
        return new GroupMatcher(Operator.STARTS_WITH, text);
    }

    /** Groups that end with the text. */
    public static GroupMatcher groupEndsWith(String text) {
        return new GroupMatcher(Operator.ENDS_WITH, text);
    }

    /** Groups that contain the text. */
    public static GroupMatcher groupContains(String text) {
        return new GroupMatcher(Operator.CONTAINS, text);
    }

    /** Every group. */
    public static GroupMatcher anyGroup() {
        return new GroupMatcher(Operator.ANY, "");
    }

    /** Whether the group is chosen. */
    public boolean matchesGroup(String group) {
        return switch (operator) {
            case EQUALS -> group.equals(text);
            case STARTS_WITH -> group.startsWith(text);
            case ENDS_WITH -> group.endsWith(text);
            case CONTAINS -> group.contains(text);
            case ANY -> true;
        };
    }

    @Override
    public boolean matches(Key key) {
        return matchesGroup(key.group());
    }
}
