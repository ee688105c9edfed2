package dev.rubidium.quartz.importer;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.quartz.importer.serial.JavaStream;
import dev.rubidium.quartz.importer.serial.JsonForm;
import dev.rubidium.quartz.importer.serial.SerialObject;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What can be carried of a job's or trigger's data, which Quartz stores as properties or as a serialized map.
 *
 * @param whole whether nothing had to be left out
 */
record CarriedData(JobDataMap values, boolean whole) {
    static CarriedData read(byte[] blob, String owner, Report report) {
        Optional<Map<String, @Nullable Object>> entries = report.attempt("the data of " + owner, () -> entries(blob));
        JobDataMap values = new JobDataMap();
        JsonForm json = new JsonForm();
        boolean whole = entries.isPresent();
        for (Map.Entry<String, @Nullable Object> entry :
                entries.orElse(Map.of()).entrySet()) {
            String subject = "data '" + Names.shorten(entry.getKey(), Names.MAX_LENGTH) + "' of " + owner;
            boolean carried = report.attempt(subject, () -> values.put(entry.getKey(), json.of(entry.getValue())))
                    .isPresent();
            Set<String> madeText = json.takeTypesMadeText();
            if (carried && !madeText.isEmpty()) {
                report.add(
                        Report.Kind.NOTE,
                        subject,
                        "Its " + String.join(" and ", madeText) + " is now text, which the job must parse");
            }
            whole &= carried;
        }
        return new CarriedData(values, whole);
    }

    private static Map<String, @Nullable Object> entries(byte[] blob) {
        if (JavaStream.begins(blob)) {
            SerialObject map = JavaStream.read(blob);
            SerialObject content =
                    map.type().equals("org.quartz.JobDataMap") ? map.field("map", SerialObject.class) : map;
            if (!content.type().matches("java\\.util\\.(Linked)?HashMap")) {
                throw new IllegalArgumentException(
                        "it is a " + Names.shorten(content.type(), Names.MAX_LENGTH) + ", not a map");
            }
            return JsonForm.entries(content);
        }
        // Properties.store always begins with a comment.
        if (blob.length > 0 && blob[0] != '#') {
            throw new IllegalArgumentException("it is neither properties nor a serialized map");
        }
        return new TreeMap<>(QuartzProperties.parse(blob));
    }
}
