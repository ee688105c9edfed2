/** Concurrency limits, and the room under them. */
package dev.rubidium.domain.internal.limit;
