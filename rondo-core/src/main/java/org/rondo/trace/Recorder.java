package org.rondo.trace;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.rondo.collective.Call;
import org.rondo.matching.Group;
import org.rondo.matching.Progress;
import org.rondo.trace.Event.Side;

/**
 * Writes one rank's calls and regions to its {@link Log}, through all its runs. A call is {@code begin}, what is known
 * of its data and peers, and {@link #end}. Ranks are in the job's numbering.
 */
public final class Recorder implements Progress.Listener {
    /** What {@link #openRegion} returns for a region that is not recorded. */
    private static final long UNRECORDED = 0;

    private final Log log;
    private final Event call;
    private final Map<String, Integer> topicsByName = new HashMap<>();
    private final Map<String, Integer> libraryTopics = new HashMap<>();
    private final long[] openRegions = new long[Log.MAX_DEPTH];

    /** How many messages this run has sent to each rank. The receiver's mailbox counts the same ones. */
    private final int[] sent;

    private volatile boolean reserved;
    private boolean running;
    private int run;
    private long regions;

    // Of the call that is under way.
    private boolean fruitless;
    private int furtherSteps;
    private int awaitedRank;
    private long chargedUntil;

    // Of the library call that is under way.
    private int libraryTopic = Topics.NONE;
    private int librarySteps;

    public Recorder(Log log) {
        this.log = log;
        this.call = log.current();
        this.sent = new int[log.ranks()];
    }

    /** Whether a run has it, from {@link #reserve} to {@link #endRun}. */
    boolean isReserved() {
        return reserved;
    }

    void reserve() {
        reserved = true;
    }

    public synchronized void beginRun() {
        run++;
        running = true;
        Arrays.fill(sent, 0);
        boolean _ = log.openRegion(Topics.of(Activity.RUN), System.nanoTime());
    }

    /** The program is over, and the rank starts to wait for the others. */
    public synchronized void beginEnding() {
        furtherSteps = 0;
        log.unwind(1, System.nanoTime(), Event.UNFINISHED);
        begin(Activity.END_OF_RUN);
    }

    public synchronized void endRun(boolean failed) {
        if (!running) return;
        running = false;
        furtherSteps = 0;
        long now = System.nanoTime();
        if (log.isInCall()) charge(now);
        log.unwind(0, now, failed ? Event.UNFINISHED : Event.COMPLETE);
        reserved = false;
    }

    public void begin(Activity activity) {
        begin(Topics.of(activity));
        fruitless = activity.isPoll();
    }

    /** A call on a rank's part of a window. */
    public void begin(Activity activity, int rank, long bytes) {
        begin(activity);
        call.setSide(Side.TO, rank, Event.NO_TAG, 0);
        call.setBytes(bytes);
    }

    public void begin(Call collective, boolean blocking) {
        begin(Topics.of(collective.collective(), blocking));
        fruitless = false;
        call.setBytes(
                switch (collective.collective()) {
                    case SPLIT, DUPLICATE, GRID, ALONG, NODE, WINDOW, WINDOW_REGIONS -> 0;
                    default -> collective.bytes();
                });
    }

    /** Until it ends, each call is a step of this one. They stay events of their own, since it computes between them. */
    public void beginLibraryCall(String name) {
        libraryTopic = libraryTopics.computeIfAbsent(name, log.topics()::addLibraryCall);
        librarySteps = 0;
    }

    public void endLibraryCall() {
        libraryTopic = Topics.NONE;
    }

    /** A call of several steps takes the name of its last. */
    private void begin(int topic) {
        call.setTopic(libraryTopic == Topics.NONE ? topic : libraryTopic);
        if (log.isInCall()) return;
        chargedUntil = System.nanoTime();
        awaitedRank = Group.NO_RANK;
        call.reset(chargedUntil, run);
        call.setState(Event.OPEN);
    }

    /** The next {@link #end} ends only a step of the call, which the following {@code begin} takes up again. */
    public void expectStep() {
        furtherSteps++;
    }

    /** The call sends a message. */
    public void send(int to, int tag, long bytes) {
        if (to == Group.NO_RANK) return;
        call.setSide(Side.TO, to, tag, ++sent[to]);
        call.setBytes(bytes);
    }

    /** The call looks for a message, perhaps with wildcards. */
    public void expect(int from, int tag) {
        call.setSide(Side.FROM, from, tag, 0);
    }

    /** The call has got the message that the mailbox numbered {@code ordinal}. */
    public void received(int from, int tag, int ordinal, long bytes) {
        call.setSide(Side.FROM, from, tag, ordinal);
        call.setBytes(call.bytes() + bytes);
        found(from);
    }

    /** The call has seen what it looked for. Unless it has had to rest for another rank, it waited for this one. */
    public void found(int from) {
        fruitless = false;
        if (awaitedRank < 0) awaitedRank = from;
    }

    @Override
    public void resting(int rank, long now) {
        // Only the times of all ranks can tell for whom the end of the run waits.
        if (rank < 0 || !log.isInCall() || call.topic() == Topics.of(Activity.END_OF_RUN)) return;
        if (awaitedRank < 0) awaitedRank = rank;
        charge(now);
        awaitedRank = rank;
    }

    private void charge(long now) {
        if (awaitedRank >= 0) log.addWait(awaitedRank, now - chargedUntil);
        chargedUntil = now;
    }

    public void end() {
        if (furtherSteps > 0) {
            furtherSteps--;
        } else if (log.isInCall()) {
            long now = System.nanoTime();
            charge(now);
            log.endCall(now, fruitless ? Event.FRUITLESS : Event.COMPLETE);
            if (libraryTopic != Topics.NONE && librarySteps++ > 0) log.topics().joinCalls(libraryTopic);
        }
    }

    /** Returns what {@link #closeRegion} takes. */
    public synchronized long openRegion(String name) {
        int topic = topicOf(name);
        int level = log.depth();
        if (!log.openRegion(topic, System.nanoTime())) return UNRECORDED;
        openRegions[level] = ++regions;
        return regions;
    }

    /** Closes the regions inside it too. Does nothing if it is closed already. */
    public synchronized void closeRegion(long region) {
        for (int level = log.depth() - 1; level > 0; level--) {
            if (openRegions[level] != region) continue;
            log.unwind(level, System.nanoTime(), Event.COMPLETE);
            return;
        }
    }

    private int topicOf(String name) {
        String kept = name.length() <= Topics.MAX_NAME_CHARS ? name : name.substring(0, Topics.MAX_NAME_CHARS) + "...";
        Integer known = topicsByName.get(kept);
        if (known != null) return known;
        int topic = log.topics().addName(kept);
        if (topic != Topics.OTHER_REGIONS) topicsByName.put(kept, topic);
        return topic;
    }
}
