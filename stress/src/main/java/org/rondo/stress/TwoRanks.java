package org.rondo.stress;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.rondo.Rondo;
import org.rondo.Team;

/** A job that never ends, whose ranks leave their teams to the actors. Both actors take the trials in one order. */
final class TwoRanks {
    private TwoRanks() {}

    /** Returns what each rank has made of its team. */
    static <T> List<T> start(Function<Team, T> setUp) {
        List<CompletableFuture<T>> ranks = List.of(new CompletableFuture<>(), new CompletableFuture<>());
        Thread.ofPlatform()
                .daemon()
                .uncaughtExceptionHandler((_, failure) -> ranks.forEach(rank -> rank.completeExceptionally(failure)))
                .start(() -> Rondo.threads(2).run(team -> {
                    ranks.get(team.rank()).complete(setUp.apply(team));
                    new Semaphore(0).acquire();
                }));
        return ranks.stream().map(CompletableFuture::join).toList();
    }
}
