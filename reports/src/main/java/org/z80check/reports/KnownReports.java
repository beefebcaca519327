package org.z80check.reports;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;

/** Tells a report that z80check wrote from any other file, by how it starts. */
public final class KnownReports {
    public static final int BYTES_NEEDED = 1024;

    private static final Pattern START = Pattern.compile(String.join(
            "|",
            "\\{\\s*\"format\":\\s*\\d+,\\s*(\"results\":|\"command\":\\s*\"(survey|diff|optimize)\")",
            MarkdownReport.MARK,
            "\\{\\s*\"\\$schema\":\\s*\"[^\"]*sarif[\\s\\S]*\"name\":\\s*\"z80check\"",
            "<\\?xml[^>]*>\\s*<testsuites name=\"z80check\"",
            "<!DOCTYPE html>[\\s\\S]*<title>z80check: ",
            "TN:\\RSF:.*\\RBR(DA|F):"));

    private KnownReports() {}

    public static boolean isOne(byte[] start) {
        return START.matcher(new String(start, UTF_8)).lookingAt();
    }
}
