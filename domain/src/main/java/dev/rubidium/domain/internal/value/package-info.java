/** The rules that all names and times follow. */
package dev.rubidium.domain.internal.value;
