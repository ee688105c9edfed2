package dev.rubidium.quartz.importer;

import java.time.ZoneId;
import java.util.Optional;

/** The default zone of Quartz's JVM, which its tables do not record.  A guess is reported if anything needs it. */
final class JvmZone {
    private final Optional<ZoneId> given;
    private final Report report;

    JvmZone(Optional<ZoneId> given, Report report) {
        this.given = given;
        this.report = report;
    }

    ZoneId get() {
        return given.orElseGet(() -> {
            ZoneId own = ZoneId.systemDefault();
            report.add(
                    Report.Kind.NOTE,
                    "zone",
                    "Some schedules follow the zone of Quartz's JVM, which is taken to be this machine's, " + own
                            + ". If it was another, give it with --quartz-zone");
            return own;
        });
    }
}
