/** Statements for batches of rows, MyBatis' set-up, and the interface of a dialect. */
package dev.rubidium.adapters.jdbc.sql;
