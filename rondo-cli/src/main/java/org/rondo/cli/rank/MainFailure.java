package org.rondo.cli.rank;

import java.util.OptionalInt;
import org.rondo.DeadlockException;
import org.rondo.MismatchException;
import org.rondo.RankFailedException;
import org.rondo.TimeLimitException;
import org.rondo.launch.RankProcess;

/** Reports what a program's {@code main} has thrown, once for the whole job. */
final class MainFailure {
    private MainFailure() {}

    /** Returns the exit status. */
    static int report(Throwable thrown) {
        OptionalInt status = RankProcess.report(thrown);
        if (status.isPresent()) return status.getAsInt();
        switch (thrown) {
            case RankFailedException failed
            when failed.getCause() != null ->
                System.err.println(
                        RankProcess.describe(failed.rank(), failed.getCause(), String.valueOf(failed.getMessage())));
            case RankFailedException _, DeadlockException _, MismatchException _, TimeLimitException _ ->
                System.err.println(thrown.getMessage());
            default -> thrown.printStackTrace();
        }
        return thrown instanceof RankFailedException failed ? failed.status() : 1;
    }
}
