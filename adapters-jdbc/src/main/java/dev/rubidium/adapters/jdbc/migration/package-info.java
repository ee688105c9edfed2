/** Carries a database of schema version 1, which release 0.1.0 wrote, over to version 2. "Old" means version 1. */
package dev.rubidium.adapters.jdbc.migration;
