package org.rondo;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.rondo.fault.CallSite;
import org.rondo.fault.Wait;

/**
 * What one rank of a deadlock waits for; see {@link DeadlockException#waits}. All ranks are in the numbering of the
 * whole job. It is immutable.
 */
public final class RankWait implements Serializable {
    private static final long serialVersionUID = 1;

    /** The rank that waits. */
    private final int rank;

    /** The name of its call. */
    private final String call;

    /** The ranks that it waits for. */
    private final int[] peers;

    /** The tag, or a negative number. */
    private final int tag;

    /** The name of the team. */
    private final String team;

    /** The program's line. */
    private final String line;

    /** The call with its arguments. */
    private final String text;

    RankWait(int rank, Wait wait) {
        this.rank = rank;
        this.call = wait.call();
        this.peers = wait.peers().stream().mapToInt(Integer::intValue).toArray();
        this.tag = wait.tag();
        this.team = wait.team();
        this.line = wait.site();
        this.text = wait.text();
    }

    /** {@return the rank that waits} */
    public int rank() {
        return rank;
    }

    /**
     * {@return the name of its call, such as {@code receive}, {@code allReduce} or {@code lock}} Every kind of send is
     * {@code send}, and an awaited request has the name of its blocking form. A rank whose program is over has {@code
     * finished} or {@code exited}.
     */
    public String call() {
        return call;
    }

    /**
     * {@return the ranks that it waits for} In a collective, that is the one whose turn it is. The list is empty if any
     * rank would do, and has at most 16.
     */
    public List<Integer> peers() {
        return Arrays.stream(peers).boxed().toList();
    }

    /** {@return the tag of its message} It is empty for {@link Team#ANY_TAG}, and for a call that has none. */
    public OptionalInt tag() {
        return tag < 0 ? OptionalInt.empty() : OptionalInt.of(tag);
    }

    /** {@return the name of the team in which it waits, as reports give it} It is empty if there is not just one. */
    public String teamName() {
        return team;
    }

    /** {@return the program's line, such as {@code Halo.java:21}} It is empty if the program is over. */
    public String callSite() {
        return line;
    }

    @Override
    public String toString() {
        return "RankWait[rank " + rank + ", " + text + CallSite.at(line) + "]";
    }
}
