/**
 * The port that a store implements. Unlike the rest of the API it is open to change: any release may alter it, and
 * the types of {@code dev.rubidium.domain.internal} that it uses. The changelog says how.
 */
package dev.rubidium.application.store;
