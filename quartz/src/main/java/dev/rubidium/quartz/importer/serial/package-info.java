/** Reads Java-serialized values as plain data, without loading their classes. */
package dev.rubidium.quartz.importer.serial;
