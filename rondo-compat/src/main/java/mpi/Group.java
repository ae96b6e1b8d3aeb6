package mpi;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** An ordered set of the job's ranks. Every empty result is {@link MPI#GROUP_EMPTY}. Safe for several threads. */
public final class Group implements Freeable {
    /** Ranks of {@code COMM_WORLD}. */
    private final int[] members;

    private volatile boolean freed;

    Group(int[] members) {
        this.members = members;
    }

    private static Group of(IntStream members) {
        int[] chosen = members.toArray();
        return chosen.length == 0 ? MPI.GROUP_EMPTY : new Group(chosen);
    }

    private IntStream members() {
        return Arrays.stream(members, 0, getSize());
    }

    private BitSet asSet() {
        return members().collect(BitSet::new, BitSet::set, BitSet::or);
    }

    int member(int rank) {
        if (rank < 0 || rank >= getSize()) {
            throw new MPIException(MPI.ERR_RANK, "A group of " + members.length + " ranks has no rank " + rank);
        }
        return members[rank];
    }

    /** For each rank of the job, its rank here. */
    private int[] ranks() {
        int[] ranks = new int[Session.world().size()];
        Arrays.fill(ranks, MPI.UNDEFINED);
        for (int rank = 0; rank < getSize(); rank++) ranks[members[rank]] = rank;
        return ranks;
    }

    /** What the members are in the group of a communicator or window, which must have them all. */
    int[] ranksIn(Group whole, String owner) {
        int[] ranks = translateRanks(this, IntStream.range(0, getSize()).toArray(), whole);
        if (IntStream.of(ranks).anyMatch(rank -> rank == MPI.UNDEFINED)) {
            throw new MPIException(MPI.ERR_GROUP, "The group has ranks that are not in the " + owner);
        }
        return ranks;
    }

    /** Stops at the first rank that is outside the group, so that a wild range costs nothing. */
    private int[] expand(int[][] ranges) {
        IntStream.Builder ranks = IntStream.builder();
        for (int[] range : ranges) {
            if (range.length < 3 || range[2] == 0 || ((long) range[1] - range[0]) * range[2] < 0) {
                throw new MPIException(
                        MPI.ERR_ARG, Arrays.toString(range) + " is not a first rank, a last and a stride between them");
            }
            long steps = ((long) range[1] - range[0]) / range[2];
            for (int step = 0; step <= steps; step++) {
                int rank = range[0] + step * range[2];
                member(rank);
                ranks.add(rank);
            }
        }
        return ranks.build().toArray();
    }

    /** {@return the number of ranks} */
    public int getSize() throws MPIException {
        if (freed) throw new MPIException(MPI.ERR_GROUP, "The group has been freed");
        return members.length;
    }

    /** {@return this process's rank, or {@link MPI#UNDEFINED}} */
    public int getRank() throws MPIException {
        return ranks()[Session.world().rank()];
    }

    /** Makes this group null, unless it is the empty one, which all share. */
    @Override
    public void free() throws MPIException {
        freed = getSize() > 0;
    }

    /** Does nothing. Programs for mpiJava may call it. */
    @Override
    @SuppressWarnings({"removal", "Finalize"})
    public void finalize() {}

    /** {@return whether this group has been freed} */
    public boolean isNull() {
        return freed;
    }

    /**
     * {@return what some ranks of the first group are in the second, or {@link MPI#UNDEFINED}}
     *
     * @param group1 the first group
     * @param ranks the ranks
     * @param group2 the second group
     */
    public static int[] translateRanks(Group group1, int[] ranks, Group group2) throws MPIException {
        int[] inSecond = group2.ranks();
        return Arrays.stream(ranks)
                .map(rank -> rank == MPI.PROC_NULL ? rank : inSecond[group1.member(rank)])
                .toArray();
    }

    /**
     * {@return {@link MPI#IDENT}, {@link MPI#SIMILAR} or {@link MPI#UNEQUAL}}
     *
     * @param group1 the first group
     * @param group2 the second group
     */
    public static int compare(Group group1, Group group2) throws MPIException {
        if (!group1.asSet().equals(group2.asSet())) return MPI.UNEQUAL;
        return Arrays.equals(group1.members, group2.members) ? MPI.IDENT : MPI.SIMILAR;
    }

    /**
     * {@return the members of the first group, then the others of the second}
     *
     * @param group1 the first group
     * @param group2 the second group
     */
    public static Group union(Group group1, Group group2) throws MPIException {
        return of(IntStream.concat(group1.members(), difference(group2, group1).members()));
    }

    /**
     * {@return the members of the first group that are in the second}
     *
     * @param group1 the first group
     * @param group2 the second group
     */
    public static Group intersection(Group group1, Group group2) throws MPIException {
        return of(group1.members().filter(group2.asSet()::get));
    }

    /**
     * {@return the members of the first group that are not in the second}
     *
     * @param group1 the first group
     * @param group2 the second group
     */
    public static Group difference(Group group1, Group group2) throws MPIException {
        BitSet excluded = group2.asSet();
        return of(group1.members().filter(member -> !excluded.get(member)));
    }

    /**
     * {@return some distinct ranks, in the given order}
     *
     * @param ranks the ranks
     */
    public Group incl(int[] ranks) throws MPIException {
        Group chosen = of(Arrays.stream(ranks).map(this::member));
        if (chosen.asSet().cardinality() < ranks.length) {
            throw new MPIException(MPI.ERR_RANK, "A rank is named twice in " + Arrays.toString(ranks));
        }
        return chosen;
    }

    /**
     * {@return all but some distinct ranks}
     *
     * @param ranks the ranks
     */
    public Group excl(int[] ranks) throws MPIException {
        return difference(this, incl(ranks));
    }

    /**
     * {@return the ranks of some ranges}
     *
     * @param ranges for each range, its first rank, its last and its stride
     */
    public Group rangeIncl(int[][] ranges) throws MPIException {
        return incl(expand(ranges));
    }

    /**
     * {@return all but the ranks of some ranges}
     *
     * @param ranges for each range, its first rank, its last and its stride
     */
    public Group rangeExcl(int[][] ranges) throws MPIException {
        return excl(expand(ranges));
    }

    /** {@return what {@link #getSize} gives} */
    public int Size() throws MPIException {
        return getSize();
    }

    /** {@return what {@link #getRank} gives} */
    public int Rank() throws MPIException {
        return getRank();
    }

    /**
     * {@return what {@link #translateRanks} gives}
     *
     * @param group1 the first group
     * @param ranks the ranks
     * @param group2 the second group
     */
    public static int[] Translate_ranks(Group group1, int[] ranks, Group group2) throws MPIException {
        return translateRanks(group1, ranks, group2);
    }

    /**
     * {@return what {@link #compare} gives}
     *
     * @param group1 the first group
     * @param group2 the second group
     */
    public static int Compare(Group group1, Group group2) throws MPIException {
        return compare(group1, group2);
    }

    /**
     * {@return what {@link #union} gives}
     *
     * @param group1 the first group
     * @param group2 the second group
     */
    public static Group Union(Group group1, Group group2) throws MPIException {
        return union(group1, group2);
    }

    /**
     * {@return what {@link #intersection} gives}
     *
     * @param group1 the first group
     * @param group2 the second group
     */
    public static Group Intersection(Group group1, Group group2) throws MPIException {
        return intersection(group1, group2);
    }

    /**
     * {@return what {@link #difference} gives}
     *
     * @param group1 the first group
     * @param group2 the second group
     */
    public static Group Difference(Group group1, Group group2) throws MPIException {
        return difference(group1, group2);
    }

    /**
     * {@return what {@link #incl} gives}
     *
     * @param ranks the ranks
     */
    public Group Incl(int[] ranks) throws MPIException {
        return incl(ranks);
    }

    /**
     * {@return what {@link #excl} gives}
     *
     * @param ranks the ranks
     */
    public Group Excl(int[] ranks) throws MPIException {
        return excl(ranks);
    }

    /**
     * {@return what {@link #rangeIncl} gives}
     *
     * @param ranges for each range, its first rank, its last and its stride
     */
    public Group Range_incl(int[][] ranges) throws MPIException {
        return rangeIncl(ranges);
    }

    /**
     * {@return what {@link #rangeExcl} gives}
     *
     * @param ranges for each range, its first rank, its last and its stride
     */
    public Group Range_excl(int[][] ranges) throws MPIException {
        return rangeExcl(ranges);
    }
}
