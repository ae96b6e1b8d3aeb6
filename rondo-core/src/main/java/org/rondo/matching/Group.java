package org.rondo.matching;

import java.util.Arrays;
import org.rondo.fault.Reports;

/** The members of a team, and the contexts that keep its traffic apart from every other team's. */
public final class Group {
    public static final int ANY_SOURCE = Integer.MIN_VALUE + 1;
    public static final int ANY_TAG = Integer.MIN_VALUE + 2;
    public static final int NO_RANK = Integer.MIN_VALUE + 3;

    /** A team's messages, its collectives, its windows (two) and its side channel each have a context. */
    public static final int CONTEXTS = 5;

    static final Group NONE = ofJob(0, 1);

    private final int[] members;
    private final int[] ranksByJobRank;
    private final int rank;
    private final int context;
    private final boolean wholeJob;
    private final String maker;

    /**
     * @param members ranks of the job, in the team's order
     * @param context the first of the team's
     * @param maker the name of the call that made the team
     */
    public Group(int[] members, int jobRank, int jobSize, int context, String maker) {
        this.maker = maker;
        this.members = members;
        this.context = context;
        this.ranksByJobRank = new int[jobSize];
        Arrays.fill(ranksByJobRank, NO_RANK);
        boolean same = members.length == jobSize;
        for (int i = 0; i < members.length; i++) {
            ranksByJobRank[members[i]] = i;
            same &= members[i] == i;
        }
        this.wholeJob = same;
        this.rank = ranksByJobRank[jobRank];
    }

    public static Group ofJob(int rank, int size) {
        int[] all = new int[size];
        for (int i = 0; i < size; i++) all[i] = i;
        return new Group(all, rank, size, 0, "");
    }

    public int rank() {
        return rank;
    }

    public int size() {
        return members.length;
    }

    public int messageContext() {
        return context;
    }

    public int collectiveContext() {
        return context + 1;
    }

    /** The same ranks, for the messages of collectives that are built outside the core. It has no other context. */
    public Group aside() {
        return new Group(members, members[rank], ranksByJobRank.length, context + CONTEXTS - 1, maker);
    }

    /** Some of these ranks, in a new order, with this group's contexts. */
    public Group subset(int[] ranks) {
        int[] chosen = new int[ranks.length];
        for (int i = 0; i < ranks.length; i++) chosen[i] = members[ranks[i]];
        return new Group(chosen, members[rank], ranksByJobRank.length, context, maker);
    }

    /** The job's number for each rank. */
    public int[] members() {
        return members.clone();
    }

    /** Leaves {@link #ANY_SOURCE} as it is. */
    public int toJob(int teamRank) {
        return teamRank < 0 ? teamRank : members[teamRank];
    }

    /** Leaves {@link #ANY_SOURCE} as it is. */
    public int fromJob(int jobRank) {
        return jobRank < 0 ? jobRank : ranksByJobRank[jobRank];
    }

    /** Tells the reader of a report that a call's ranks are not the job's. */
    public String qualifier() {
        return wholeJob ? "" : " in the team of " + Reports.ranks(members);
    }

    /** The same on all members, and different from that of every other team of theirs. */
    public int number() {
        return context / CONTEXTS;
    }

    String maker() {
        return maker;
    }

    /** Such as {@code team 2 (made by grid)}. */
    public String name() {
        return name(number(), maker);
    }

    static String name(int number, String maker) {
        if (number == 0) return "the job's team";
        return "team " + number + (maker.isEmpty() ? "" : " (made by " + maker + ")");
    }
}
