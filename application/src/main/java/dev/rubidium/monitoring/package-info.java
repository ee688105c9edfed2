/** What the dashboard and the Micrometer meters share. It is internal, and uses the scheduler only through its API. */
package dev.rubidium.monitoring;
