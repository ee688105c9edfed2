package dev.rubidium.adapters.jdbc.sql;

/**
 * Settings of a database session, as the statements that make them and that put the old ones back.
 *
 * @param set remembers the old values in the session, and sets the new
 * @param restore puts the old values back
 * @param setsIsolation whether they include READ COMMITTED, which saves the round trips of asking the driver for it
 */
public record SessionSettings(String set, String restore, boolean setsIsolation) {}
