package org.rondo.cli;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a duration such as {@code 500ms}, {@code 1.5s}, {@code 10m} or {@code 2h}. A bare number is seconds. */
final class TimeLimit implements ITypeConverter<Duration> {
    private static final Pattern FORM = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?)(ms|s|m|h|)");

    @Override
    public Duration convert(String text) {
        Matcher parts = FORM.matcher(text);
        if (parts.matches()) {
            int unitMillis = switch (parts.group(2)) {
                case "ms" -> 1;
                case "m" -> 60_000;
                case "h" -> 3_600_000;
                default -> 1000;
            };
            long millis = Math.round(Double.parseDouble(parts.group(1)) * unitMillis);
            if (millis > 0) return Duration.ofMillis(millis);
        }
        throw new TypeConversionException("'" + text + "' is not a time limit such as 500ms, 30s, 10m or 2h");
    }
}
