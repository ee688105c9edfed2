/** The queues behind limits and pauses. */
package dev.rubidium.application.queue;
