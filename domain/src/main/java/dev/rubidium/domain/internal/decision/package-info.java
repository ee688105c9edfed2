/** What becomes of due work and of runs that have ended. */
package dev.rubidium.domain.internal.decision;
