package org.rondo.tests.work;

import java.nio.file.Path;
import java.util.List;
import org.rondo.Codec;
import org.rondo.Rondo;
import org.rondo.work.Tasks;

/** A pool with a journal, whose tasks say that they run. Its arguments are the file, the count and a task's milliseconds. */
public final class Sweeper {
    private Sweeper() {}

    public static void main(String[] args) {
        Rondo.run(team -> {
            List<Long> squares = Tasks.of(team, Codec.of(Long.class))
                    .journal(Path.of(args[0]))
                    .map(Integer.parseInt(args[1]), index -> {
                        System.out.println("task " + index);
                        // Rank 0 is the last to finish.
                        Thread.sleep(Long.parseLong(args[2]) / (team.rank() == 0 || args.length == 3 ? 1 : 20));
                        return (long) index * index;
                    });
            if (team.rank() == 0) System.out.println("results " + squares);
        });
    }
}
