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
import org.rondo.shared.Doorbells;
import org.rondo.shared.Fabric;
import org.rondo.shared.Flags;
import org.rondo.shared.ThreadMemory;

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
        final ThreadMemory memory = new ThreadMemory(2, false);
        final Doorbells sleeper = new Doorbells(watched(0), 0);
        final Doorbells waker = new Doorbells(watched(1), 1);
        final Flags work = new Flags(memory.fabric(1).control().flags(1));
        int round;
        boolean asleep;
        boolean woken;

        /** Notes sleeps and wake-ups in place of making them. */
        private Fabric watched(int rank) {
            return (Fabric) Proxy.newProxyInstance(
                    Fabric.class.getClassLoader(), new Class<?>[] {Fabric.class}, (_, method, arguments) -> {
                        switch (method.getName()) {
                            case "sleep" -> asleep = (long) arguments[0] >= LONG_SLEEP_NANOS;
                            case "wake" -> woken = true;
                            default -> {
                                return method.invoke(memory.fabric(rank), arguments);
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
        while (!pair.asleep && !pair.work.isPosted(round)) pair.sleeper.sleep(0);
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
