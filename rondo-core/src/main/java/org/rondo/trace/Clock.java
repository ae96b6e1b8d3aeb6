package org.rondo.trace;

/** How a rank's {@link System#nanoTime} relates to the job's: two comparisons, between which it drifts evenly. */
public record Clock(Reading first, Reading last) {
    /** All processes of one machine read the same clock. */
    public static final Clock SHARED = new Clock(new Reading(0, 0), new Reading(0, 0));

    /** When the rank's clock showed {@code nanos}, it was {@code aheadNanos} ahead. */
    public record Reading(long nanos, long aheadNanos) {
        /** From a rank's answer to a question, which it gave between {@code asked} and {@code heard} on the job's clock. */
        public static Reading of(long asked, long answer, long heard) {
            boolean sameClock = answer - asked >= 0 && heard - answer >= 0;
            return new Reading(answer, sameClock ? 0 : answer - asked - (heard - asked) / 2);
        }
    }

    public long toJob(long nanos) {
        long drift = last.aheadNanos - first.aheadNanos;
        if (drift == 0) return nanos - first.aheadNanos;
        double part = (double) (nanos - first.nanos) / (last.nanos - first.nanos);
        return nanos - first.aheadNanos - Math.round(part * drift);
    }
}
