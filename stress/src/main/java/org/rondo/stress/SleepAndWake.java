package org.rondo.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.lang.reflect.Proxy;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;
import org.rondo.collective.Flags;
import org.rondo.memory.NativeSpans;
import org.rondo.shm.Doorbells;
import org.rondo.shm.LocalMemory;
import org.rondo.shm.ThreadMemory;

/** A rank that starts a long sleep while its peer publishes work is woken, even if its short sleeps end early. */
@JCStressTest
@Outcome(id = "false, false", expect = ACCEPTABLE, desc = "The sleeper saw the work.")
@Outcome(id = "false, true", expect = ACCEPTABLE, desc = "The sleeper saw the work, and was woken too.")
@Outcome(id = "true, true", expect = ACCEPTABLE, desc = "The sleeper slept, and was woken.")
@Outcome(id = "true, false", expect = FORBIDDEN, desc = "The wake-up was lost.")
@State
public class SleepAndWake {
    private static final long LONG_SLEEP_NANOS = 1_000_000;
    private static final Pool<Pair> PAIRS = new Pool<>(Pair::new);

    private static final class Pair {
        final ThreadMemory memory = new ThreadMemory(2, 0, new NativeSpans(), false);
        final Doorbells sleeper = new Doorbells(watched(0), 0);
        final Doorbells waker = new Doorbells(watched(1), 1);
        final Flags work = new Flags(memory.viewOf(1).jobFlags(1));
        int round;
        boolean asleep;
        boolean woken;

        /** Notes sleeps and wake-ups in place of making them. */
        private LocalMemory watched(int rank) {
            return (LocalMemory) Proxy.newProxyInstance(
                    LocalMemory.class.getClassLoader(), new Class<?>[] {LocalMemory.class}, (_, method, arguments) -> {
                        switch (method.getName()) {
                            case "sleep" -> asleep = (long) arguments[0] >= LONG_SLEEP_NANOS;
                            case "wake" -> woken = true;
                            default -> {
                                return method.invoke(memory.viewOf(rank), arguments);
                            }
                        }
                        return null;
                    });
        }
    }

    private final Pair pair = PAIRS.take();
    private final int round = ++pair.round;
    private final Meeting meeting = new Meeting();

    @Actor
    public void sleeper() {
        meeting.attend();
        while (!pair.asleep && !pair.work.isPosted(round)) pair.sleeper.sleep(0, Long.MAX_VALUE);
    }

    @Actor
    public void waker() {
        meeting.attend();
        pair.work.post(round);
        pair.waker.ring(0);
    }

    @Arbiter
    public void afterwards(ZZ_Result result) {
        result.r1 = pair.asleep;
        result.r2 = pair.woken;
        pair.waker.ring(0);
        pair.asleep = pair.woken = false;
        PAIRS.give(pair);
    }
}
