/** What is particular to each database product: one implementation of {@code SqlDialect} for each. */
package dev.rubidium.adapters.jdbc.dialect;
