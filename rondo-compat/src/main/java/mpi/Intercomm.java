package mpi;

import java.util.stream.IntStream;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.bridge.Bridge;

/**
 * A communicator between two groups; see {@link Comm#createIntercomm}. Its size, rank and group are those of this rank's
 * own, while every source, destination and root is a rank of the remote one.
 *
 * <p>A collective moves each group's data to the other. Where it has a root, that rank gives {@link MPI#ROOT}, and the
 * rest of its group {@link MPI#PROC_NULL}. There are no scans, and no all-gather in place. Threads may share it as any
 * {@link Comm}.
 */
public final class Intercomm extends Comm {
    Intercomm() {}

    static MPIException refuse(String what) {
        return new MPIException(MPI.ERR_COMM, what + " needs an Intracomm, not an Intercomm. Its merge() makes one.");
    }

    /** The leaders tell each other their groups, apart from the program's messages, and then all make a team. */
    static Peers meet(Comm peerComm, Comm localComm, int localLeader, int remoteLeader, int tag) {
        if (localComm.isInter()) throw refuse("The local group of an Intercomm");
        Team local = localComm.team();
        int[] own = Bridge.members(local);
        int leader = new Group(own).member(localLeader);
        Team job = Session.job();
        try (var _ = Bridge.enter(local, "createIntercomm")) {
            // A number that tells this meeting from any other, and the size of the remote group.
            int[] terms = new int[2];
            int[] remote = {};
            if (job.rank() == leader) {
                if (tag < 0) throw new MPIException(MPI.ERR_TAG, "The tag cannot be negative, or ANY_TAG: " + tag);
                int other = new Group(peerComm.peers().members()).member(remoteLeader);
                checkApart(own, other);
                // On COMM_WORLD it is the program's own tag, which a report of a deadlock shows.
                int ownTag = mix(Bridge.number(peerComm.team()) - Bridge.number(Session.world()), tag);
                job.sendReceive(
                        Span.of(new int[] {own.length}),
                        other,
                        ownTag,
                        Span.of(terms).slice(1, 1),
                        other,
                        ownTag);
                remote = new int[terms[1]];
                job.sendReceive(Span.of(own), other, ownTag, Span.of(remote), other, ownTag);
                terms[0] = mix(mix(ownTag, Math.min(leader, other)), Math.max(leader, other));
            }
            local.broadcast(Span.of(terms), localLeader);
            if (job.rank() != leader) remote = new int[terms[1]];
            local.broadcast(Span.of(remote), localLeader);
            checkApart(own, remote);
            int[] both = own[0] < remote[0] ? joined(own, remote) : joined(remote, own);
            return Peers.between(Bridge.subteam(job, both, terms[0]), local.duplicate());
        }
    }

    private static int mix(int hash, int value) {
        return (hash * 0x9E3779B1 + value) & Integer.MAX_VALUE;
    }

    private static int[] joined(int[] first, int[] second) {
        return IntStream.concat(IntStream.of(first), IntStream.of(second)).toArray();
    }

    private static void checkApart(int[] own, int... remote) {
        Group common = Group.intersection(new Group(own), new Group(remote));
        if (common.getSize() > 0) {
            throw new MPIException(
                    MPI.ERR_GROUP,
                    "The groups of an Intercomm must be apart, but rank " + common.member(0)
                            + " of the job is in both");
        }
    }

    /** {@return a communicator that {@linkplain #isNull is null}, since no process is spawned} */
    public static Intercomm getParent() throws MPIException {
        return new Intercomm();
    }

    @Override
    public Intercomm dup() throws MPIException {
        return duplicateInto(new Intercomm());
    }

    @Override
    public Intercomm iDup() throws MPIException {
        return (Intercomm) super.iDup();
    }

    @Override
    public Intercomm clone() {
        return dup();
    }

    @Override
    public Intercomm dupWithInfo(Info info) throws MPIException {
        return (Intercomm) super.dupWithInfo(info);
    }

    /** {@return the number of ranks in the remote group} */
    public int getRemoteSize() throws MPIException {
        return peers().count();
    }

    /** {@return the remote group} */
    public Group getRemoteGroup() throws MPIException {
        return new Group(peers().members());
    }

    /**
     * {@return the ranks of both groups} Collective and blocking.
     *
     * @param high whether this group comes last; if both say the same, that with the lower first rank in the job leads
     */
    public Intracomm merge(boolean high) throws MPIException {
        return call(() -> adopt(new Intracomm(), team().split(0, high ? 1 : 0)));
    }

    /** {@return what {@link #getRemoteSize} gives} */
    public int Remote_size() throws MPIException {
        return getRemoteSize();
    }

    /** {@return what {@link #getRemoteGroup} gives} */
    public Group Remote_group() throws MPIException {
        return getRemoteGroup();
    }

    /**
     * {@return what {@link #merge} gives} Collective and blocking.
     *
     * @param high whether this group comes last
     */
    public Intracomm Merge(boolean high) throws MPIException {
        return merge(high);
    }
}
