package org.rondo.tests.simulate;

import org.rondo.*;

/**
 * Faulty programs of three ranks, of the kinds that the literature on MPI correctness lists. Each becomes its correct twin
 * when {@code right} is set. The table in {@code docs/simulation.md} has a row for each, in this order.
 */
@SuppressWarnings("ImmutableEnumChecker")
enum Fault {
    INVALID_RANK(Found.ALWAYS, "A rank, tag or root that does not exist", "rank 3", (team, right) -> {
        int next = right ? (team.rank() + 1) % 3 : team.rank() + 1;
        return team.sendReceive(one(), next, one(), (team.rank() + 2) % 3).count();
    }),
    TYPE_MISMATCH(Found.ALWAYS, "A message of another type", "FLOAT", (team, right) -> {
        if (team.rank() == 0) team.send(right ? one() : Span.of(new float[1]), 1);
        return team.rank() == 1 ? team.receive(one(), 0).count() : 0;
    }),
    TRUNCATION(Found.ALWAYS, "A message that is longer than its span", "2 INT", (team, right) -> {
        if (team.rank() == 0) team.send(Span.of(new int[right ? 1 : 2]), 1);
        return team.rank() == 1 ? team.receive(one(), 0).count() : 0;
    }),
    WRONG_TAG(Found.ALWAYS, "A receive with the wrong tag, source or team", "only in its tag", (team, right) -> {
        if (team.rank() == 0) team.send(one(), 1, right ? 7 : 8);
        return team.rank() == 1 ? team.receive(one(), 0, 7).count() : 0;
    }),
    RECEIVE_CYCLE(Found.ALWAYS, "Receives that wait for each other", "Deadlock", (team, right) -> {
        boolean first = right && team.rank() == 0;
        if (first) team.send(one(), 1);
        team.receive(one(), (team.rank() + 2) % 3);
        if (!first) team.send(one(), (team.rank() + 1) % 3);
        return 0;
    }),
    MISSING_COLLECTIVE(Found.ALWAYS, "A collective that some rank leaves out", "which finished", (team, right) -> {
        if (right || team.rank() != 2) team.barrier();
        return 0;
    }),
    COLLECTIVE_ORDER(Found.ALWAYS, "Collectives in different orders", "Mismatch", (team, right) -> {
        boolean swapped = !right && team.rank() == 1;
        if (swapped) team.barrier();
        int sum = team.allReduce(1, Op.SUM);
        if (!swapped) team.barrier();
        return sum;
    }),
    COLLECTIVE_ARGUMENTS(
            Found.ALWAYS,
            "Collectives that differ in root, operator, type or count",
            "Mismatch",
            (team, right) -> team.allReduce(1, right || team.rank() == 0 ? Op.SUM : Op.MAX)),
    CLOSED_TEAM(Found.ALWAYS, "A team or a span that is used after its end", "closed", (team, right) -> {
        try (Team own = team.duplicate()) {
            if (right) return own.allReduce(1, Op.SUM);
        }
        Team closed = team.duplicate();
        closed.close();
        return closed.allReduce(1, Op.SUM);
    }),
    PAST_THE_WINDOW(Found.ALWAYS, "An access past the end of a window", "put", (team, right) -> {
        try (Window window = team.window(DataType.INT, 3)) {
            window.put(one(), 0, team.rank() + (right ? 0 : 1));
            window.fence();
        }
        return 0;
    }),
    SEND_CYCLE(Found.STRICT, "Sends that work only because they are buffered", "Deadlock", (team, right) -> {
        int next = (team.rank() + 1) % 3;
        if (right)
            return team.sendReceive(one(), next, one(), (team.rank() + 2) % 3).source();
        team.send(one(), next);
        return team.receive(one(), (team.rank() + 2) % 3).source();
    }),
    SEND_ACROSS_BARRIER(Found.STRICT, "A send whose receive comes after a collective", "Deadlock", (team, right) -> {
        if (right) team.barrier();
        if (team.rank() == 0) team.send(one(), 1);
        if (!right) team.barrier();
        return team.rank() == 1 ? team.receive(one(), 0).count() : 0;
    }),
    UNRECEIVED(Found.STRICT, "A message that is never received (by default, a warning)", "Deadlock", (team, right) -> {
        if (team.rank() == 0) team.send(one(), 1);
        return right && team.rank() == 1 ? team.receive(one(), 0).count() : 0;
    }),
    CHANGED_SPAN(
            Found.STRICT, "A span that changes while its send is pending", "Changed span on rank 0", (team, right) -> {
                if (team.rank() == 1) team.receive(one(), 0);
                if (team.rank() != 0) return 0;
                int[] data = {1};
                Request send = team.startSend(Span.of(data), 1);
                if (right) send.await();
                data[0]++;
                return send.await().count();
            }),
    OVERLAPPING_RECEIVES(
            Found.STRICT, "Two pending receives that overlap", "Overlapping receives on rank 0", (team, right) -> {
                Span all = Span.of(new int[4]);
                if (team.rank() > 0) team.send(all.slice(0, 2), 0);
                else
                    Request.awaitAll(
                            team.startReceive(all.slice(0, 2), 1), team.startReceive(all.slice(right ? 2 : 1, 2), 2));
                return 0;
            }),
    FORGOTTEN_REQUEST(Found.STRICT, "A request that is never awaited", "Forgotten request on rank 0", (team, right) -> {
        if (team.rank() > 0) return team.receive(one(), 0).count();
        Request request = team.startSend(one(), 1);
        if (right) request.await();
        request = team.startSend(one(), 2);
        return request.await().count();
    }),
    WILDCARD_DEADLOCK(
            Found.EXPLORING, "A wildcard that takes the message of a later receive", "met rank 2", (team, right) -> {
                if (team.rank() == 2) lag();
                if (team.rank() > 0) {
                    team.send(one(), 0);
                    return 0;
                }
                team.receive(one(), right ? 1 : Team.ANY_SOURCE);
                return team.receive(one(), 2).count();
            }),
    ARRIVAL_ORDER(
            Found.EXPLORING,
            "A result that depends on the order of arrival",
            "depends on the schedule",
            (team, right) -> {
                if (team.rank() == 2) lag();
                if (team.rank() > 0) team.send(Span.of(new double[] {team.rank() == 1 ? -1e17 : 1}), 0);
                double sum = 1e17;
                for (int from = 1; team.rank() == 0 && from < 3; from++)
                    sum += team.receive(right ? from : Team.ANY_SOURCE).data().getDouble(0);
                return sum;
            }),
    MIXED_ROUNDS(Found.EXPLORING, "A wildcard that takes a message of the next round", "met rank", (team, right) -> {
        for (int round = 0; round < 2; round++) {
            int tag = right ? round : 0;
            if (team.rank() > 0 && round == 1) lag();
            if (team.rank() > 0) team.send(Span.of(new int[] {round}), 0, tag);
            for (int i = 0; team.rank() == 0 && i < 2; i++)
                check(team.receive(Team.ANY_SOURCE, tag).data().getInt(0) == round);
        }
        return 0;
    }),
    PROBE_RACE(Found.EXPLORING, "A span that is sized by a probe of another message", "Mismatch", (team, right) -> {
        if (team.rank() == 2) lag();
        if (team.rank() > 0) team.send(Span.of(new int[team.rank()]), 0);
        for (int from = 1; team.rank() == 0 && from < 3; from++) {
            Status next = team.probe(Team.ANY_SOURCE);
            team.receive(Span.of(new int[right ? (int) next.count() : from]), next.source());
        }
        return 0;
    }),
    AWAIT_ANY_ORDER(Found.EXPLORING, "Relying on the order of `awaitAny`", "awaitAny returned 1", (team, right) -> {
        if (team.rank() == 2) lag();
        if (team.rank() > 0) team.send(one(), 0);
        if (team.rank() > 0) return 0;
        Request[] requests = {team.startReceive(one(), 1), team.startReceive(one(), 2)};
        int[] sources = new int[2];
        for (int i = 0; i < 2; i++) {
            int done = Request.awaitAny(requests);
            sources[right ? done : i] = requests[done].await().source();
        }
        return sources;
    }),
    SINGLE_TEST(Found.EXPLORING, "Relying on one `test` to succeed", "test() came too early", (team, right) -> {
        if (team.rank() == 1) team.send(one(), 0);
        if (team.rank() > 0) return 0;
        Request request = team.startReceive(one(), 1);
        lag();
        while (right && !request.test()) Thread.onSpinWait();
        check(request.test());
        return 0;
    }),
    DRAIN_AFTER_BARRIER(
            Found.EXPLORING,
            "Relying on `tryProbe` to find what was sent before a barrier",
            "came too early",
            (team, right) -> {
                Request send = team.startSend(one(), team.rank() == 1 ? 0 : Team.NO_RANK);
                team.barrier();
                if (team.rank() == 0 && (right || team.tryProbe(1).isPresent())) team.receive(one(), 1);
                else check(team.rank() > 0);
                return send.await().count();
            }),
    LATE_CANCEL(Found.EXPLORING, "Relying on `cancel` to succeed", "cancel() came too late", (team, right) -> {
        if (team.rank() == 1) lag();
        if (team.rank() == 1) team.send(one(), 0);
        if (team.rank() > 0) return 0;
        Request request = team.startReceive(one(), 1);
        return request.cancel() || !right
                ? team.receive(one(), 1).count()
                : request.await().count();
    }),
    LOST_UPDATE(Found.EXPLORING, "A get and a put with no lock round them", "went ahead of", (team, right) -> {
        try (Window window = team.window(DataType.INT, 1)) {
            for (int i = 0; i < team.rank(); i++) lag();
            if (right) window.lock(0);
            Span counter = one();
            window.get(counter, 0, 0);
            counter.setInt(0, counter.getInt(0) + 1);
            window.put(counter, 0, 0);
            if (right) window.unlock(0);
            window.fence();
            check(team.rank() > 0 || window.local().getInt(0) == 3);
        }
        return 0;
    }),
    MISSING_FENCE(Found.EXPLORING, "Reading a window before the fence", "seed 1", (team, right) -> {
        try (Window window = team.window(DataType.INT, 1)) {
            if (team.rank() == 1) window.put(Span.of(new int[] {5}), 0, 0);
            if (right) window.fence();
            else lag();
            check(team.rank() > 0 || window.local().getInt(0) == 5);
        }
        return 0;
    }),
    LOCK_ORDER(Found.EXPLORING, "Locks that are taken in different orders", "lock(rank", (team, right) -> {
        try (Window window = team.window(DataType.INT, 1)) {
            int first = right ? 0 : team.rank() % 2;
            for (int i = 0; i < team.rank(); i++) lag();
            try (var _ = window.lock(first);
                    var _ = window.lock(1 - first)) {
                window.put(one(), 0, 0);
            }
            window.fence();
        }
        return 0;
    }),
    EARLY_READ(
            Found.NEVER,
            "Reading a span before its receive is awaited, if that changes no result",
            "",
            (team, right) -> {
                if (team.rank() == 1) team.send(one(), 0);
                Span data = one();
                Request request = team.startReceive(data, team.rank() == 0 ? 1 : Team.NO_RANK);
                if (right) request.await();
                int value = data.getInt(0);
                request.await();
                return value;
            }),
    RESTORED_SPAN(Found.NEVER, "A pending send's span that is changed and changed back", "", (team, right) -> {
        if (team.rank() == 1) team.receive(one(), 0);
        Span data = one();
        Request request = team.startSend(data, team.rank() == 0 ? 1 : Team.NO_RANK);
        if (right) request.await();
        data.setInt(0, 1);
        data.setInt(0, 0);
        return request.await().count();
    }),
    UNREAD_CONFLICT(Found.NEVER, "Puts that conflict, if that changes no result", "", (team, right) -> {
        try (Window window = team.window(DataType.INT, 3)) {
            window.put(Span.of(new int[] {team.rank()}), 0, right ? team.rank() : 0);
            window.fence();
        }
        return 0;
    }),
    LEAKED_TEAM(Found.NEVER, "A team or a window that is never closed; the run frees it", "", (team, right) -> {
        Team own = team.duplicate();
        if (right) own.close();
        return 0;
    });

    /** The least that it takes to be sure of a report. */
    enum Found {
        ALWAYS("By default"),
        STRICT("Strict"),
        EXPLORING("Exploring"),
        NEVER("Missed");

        final String label;

        Found(String label) {
            this.label = label;
        }
    }

    interface Program {
        Object run(Team team, boolean right) throws Exception;
    }

    final Found found;
    final String kind;
    final String report;
    final Program program;

    Fault(Found found, String kind, String report, Program program) {
        this.found = found;
        this.kind = kind;
        this.report = report;
        this.program = program;
    }

    private static Span one() {
        return Span.of(new int[1]);
    }

    /** What usually hides the fault on a laptop. */
    private static void lag() throws InterruptedException {
        Thread.sleep(3);
    }

    private static void check(boolean holds) {
        if (!holds) throw new AssertionError("wrong result");
    }
}
