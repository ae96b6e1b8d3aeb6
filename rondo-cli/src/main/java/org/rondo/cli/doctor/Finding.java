package org.rondo.cli.doctor;

import java.util.List;

/**
 * What the doctor found about one subject.
 *
 * @param fix how to get what is missing, or empty
 */
public record Finding(String subject, List<String> facts, String fix) {
    static Finding good(String subject, String fact) {
        return new Finding(subject, List.of(fact), "");
    }

    static Finding lacking(String subject, String fact, String fix) {
        return new Finding(subject, List.of(fact), fix);
    }
}
