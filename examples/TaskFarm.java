import org.rondo.*;

/// Finds the longest Collatz chain that starts at or below a limit. Rank 0 hands out ranges as records, and a worker
/// gets its next range when it answers, so uneven tasks keep all workers busy.
///
///     rondo run -n 4 examples/TaskFarm.java [LIMIT]
void main(String[] args) {
    long limit = args.length > 0 ? Long.parseLong(args[0]) : 1_000_000;
    if (limit < 1) throw new IllegalArgumentException("The limit must be at least 1, not " + limit);
    Rondo.run(team -> {
        if (team.rank() == 0) {
            Chain longest = team.size() == 1 ? new Task(1, limit).solve() : manage(team, limit);
            IO.println("The longest chain up to " + limit + " starts at " + longest.start() + " and takes "
                    + longest.steps() + " steps");
        } else {
            work(team);
        }
    });
}

static final int TASK_SIZE = 10_000;
static final Codec<Task> TASKS = Codec.serializable(Task.class);
static final Codec<Chain> CHAINS = Codec.serializable(Chain.class);

record Chain(long start, int steps) implements Serializable {
    /// Ties go to the smaller start, so the order in which answers arrive does not matter.
    Chain orLonger(Chain other) {
        return other.steps > steps || (other.steps == steps && other.start < start) ? other : this;
    }
}

record Task(long first, long last) implements Serializable {
    boolean isEmpty() {
        return first > last;
    }

    Chain solve() {
        Chain longest = new Chain(first, 0);
        for (long start = first; start <= last; start++) {
            int steps = 0;
            for (long n = start; n != 1; steps++) n = n % 2 == 0 ? n / 2 : Math.multiplyExact(n, 3) + 1;
            longest = longest.orLonger(new Chain(start, steps));
        }
        return longest;
    }
}

/// Once the ranges run out, tasks are empty, which tells a worker to stop.
Chain manage(Team team, long limit) {
    Chain longest = new Chain(1, 0);
    int busy = 0;
    Queue<Integer> idle = new ArrayDeque<>();
    for (int worker = 1; worker < team.size(); worker++) idle.add(worker);
    for (long first = 1; busy > 0 || !idle.isEmpty(); first += TASK_SIZE) {
        if (idle.isEmpty()) {
            ObjectMessage<Chain> answer = team.receiveObject(CHAINS, Team.ANY_SOURCE);
            longest = longest.orLonger(answer.value());
            idle.add(answer.source());
            busy--;
        }
        Task task = new Task(first, Math.min(first + TASK_SIZE - 1, limit));
        team.sendObject(task, TASKS, idle.remove());
        if (!task.isEmpty()) busy++;
    }
    return longest;
}

void work(Team team) {
    while (true) {
        Task task = team.receiveObject(TASKS, 0).value();
        if (task.isEmpty()) return;
        team.sendObject(task.solve(), CHAINS, 0);
    }
}
