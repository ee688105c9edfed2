/** Jobs, triggers and runs as a store keeps them. */
package dev.rubidium.domain.internal.stored;
