package org.rondo.cli.job;

/**
 * How a job ended.
 *
 * @param report what the launcher is to print, or empty
 * @param isLoss whether a rank was killed or crashed, which need not happen again
 * @param rank the one to blame, or -1
 */
record Outcome(int status, String report, boolean isLoss, int rank) {
    static final Outcome SUCCESS = silent(0);

    Outcome(int status, String report) {
        this(status, report, false, -1);
    }

    static Outcome loss(String report) {
        return new Outcome(1, report, true, -1);
    }

    Outcome blaming(int culprit) {
        return new Outcome(status, report, isLoss, culprit);
    }

    static Outcome silent(int status) {
        return new Outcome(status, "");
    }

    static Outcome failure(String report) {
        return new Outcome(1, report);
    }
}
