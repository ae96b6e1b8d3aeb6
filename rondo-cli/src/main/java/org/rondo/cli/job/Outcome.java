package org.rondo.cli.job;

/**
 * How a job ended.
 *
 * @param report what the launcher is to print, or empty
 */
record Outcome(int status, String report) {
    static final Outcome SUCCESS = silent(0);

    static Outcome silent(int status) {
        return new Outcome(status, "");
    }

    static Outcome failure(String report) {
        return new Outcome(1, report);
    }
}
