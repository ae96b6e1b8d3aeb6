import org.rondo.*;
import org.rondo.work.*;

/// Finds the longest Collatz chain that starts at or below a limit. Each task is a range of starts, and a rank takes the
/// next when it is free, so uneven tasks keep all ranks busy.
///
///     rondo run -n 4 examples/TaskFarm.java [LIMIT]
void main(String[] args) {
    long limit = args.length > 0 ? Long.parseLong(args[0]) : 1_000_000;
    if (limit < 1) throw new IllegalArgumentException("The limit must be at least 1, not " + limit);
    Rondo.run(team -> {
        int tasks = Math.toIntExact(Math.ceilDiv(limit, TASK_SIZE));
        List<Chain> chains = Tasks.of(team, Codec.record(Chain.class))
                .map(tasks, task -> longest(task * TASK_SIZE + 1, Math.min((task + 1) * TASK_SIZE, limit)));
        if (team.rank() != 0) return;
        Chain longest = Collections.max(chains, Comparator.comparingInt(Chain::steps));
        IO.println("The longest chain up to " + limit + " starts at " + longest.start() + " and takes "
                + longest.steps() + " steps");
    });
}

static final long TASK_SIZE = 10_000;

record Chain(long start, int steps) {}

Chain longest(long first, long last) {
    Chain longest = new Chain(first, 0);
    for (long start = first; start <= last; start++) {
        int steps = 0;
        for (long n = start; n != 1; steps++) n = n % 2 == 0 ? n / 2 : Math.multiplyExact(n, 3) + 1;
        if (steps > longest.steps()) longest = new Chain(start, steps);
    }
    return longest;
}
