package org.rondo;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every unfinished rank is blocked in Rondo, with nothing in flight. The message says where each one waits. */
public final class DeadlockException extends RondoException {
    private static final long serialVersionUID = 1;

    /** What each rank waits for. It is null in an exception that an earlier release has serialized. */
    private final RankWait @Nullable [] waits;

    /**
     * Creates the exception.
     *
     * @param message the report
     */
    public DeadlockException(String message) {
        this(message, new RankWait[0]);
    }

    DeadlockException(String message, RankWait[] waits) {
        super(message, null);
        this.waits = waits;
    }

    /** {@return what each rank of the job waits for, in rank order} The list is empty unless Rondo made this exception. */
    public List<RankWait> waits() {
        return waits == null ? List.of() : List.of(waits);
    }
}
