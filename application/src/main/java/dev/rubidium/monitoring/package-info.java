/** What the dashboard, the command line and the meters share. It is internal, and uses the scheduler only through its API. */
package dev.rubidium.monitoring;
