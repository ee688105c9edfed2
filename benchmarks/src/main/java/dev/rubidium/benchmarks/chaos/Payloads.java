package dev.rubidium.benchmarks.chaos;

import dev.rubidium.domain.data.JobDataMap;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Random;
import java.util.zip.CRC32;

/** Job data of any size, and the checksum by which the ledger shows that it arrived whole. */
final class Payloads {
    static final String KEY = "text";

    /** The longest text that fits in a map, whose size also counts the key and 8 for the value. */
    static final int LONGEST = JobDataMap.MAX_SIZE - KEY.length() - 8;

    /** With characters that JSON or SQL must escape, and some that take several bytes. */
    private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 '\"\\\né€";

    private Payloads() {}

    /** Each order of magnitude is as likely as the next, and one in twenty has the very limit. */
    static int anyLength(Random random) {
        return random.nextInt(20) == 0 ? LONGEST : (int) Math.pow(LONGEST, random.nextDouble()) - 1;
    }

    static JobDataMap of(int length, Random random) {
        StringBuilder text = new StringBuilder(length);
        random.ints(length, 0, ALPHABET.length()).forEach(place -> text.append(ALPHABET.charAt(place)));
        return JobDataMap.of(Map.of(KEY, text.toString()));
    }

    static String checksum(JobDataMap data) {
        if (!(data.get(KEY) instanceof String text)) {
            return Ledger.NONE;
        }
        CRC32 crc = new CRC32();
        crc.update(text.getBytes(StandardCharsets.UTF_8));
        return text.length() + "/" + Long.toHexString(crc.getValue());
    }
}
