/** Computes the fire times of a schedule. */
package dev.rubidium.domain.internal.timeline;
