/** The calls that pause and resume. */
package dev.rubidium.application.pause;
