/** Reads what Quartz has stored, without Quartz, and says how it will behave here. */
package dev.rubidium.quartz.importer;
