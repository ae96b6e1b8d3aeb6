package mpi;

import java.util.Arrays;
import org.rondo.Team;
import org.rondo.bridge.Bridge;

/**
 * The ranks that a communicator's calls name: its own or, for an inter-communicator, those of the remote group.
 *
 * @param all the ranks of both groups, one group after the other
 * @param local this rank's group
 * @param first where the named ranks start among all
 * @param count how many they are
 */
record Peers(Team all, Team local, int first, int count) {
    static Peers within(Team team) {
        return new Peers(team, team, 0, team.size());
    }

    static Peers between(Team all, Team local) {
        return new Peers(all, local, all.rank() == local.rank() ? local.size() : 0, all.size() - local.size());
    }

    boolean areRemote() {
        return count < all.size();
    }

    /** The job's number for each. */
    int[] members() {
        return Arrays.copyOfRange(Bridge.members(all), first, first + count);
    }

    boolean isRoot(int root) {
        return root == (areRemote() ? MPI.ROOT : all.rank());
    }

    /** Whether this rank has a part of its own in a collective with that root. The root's group has none of a remote one. */
    boolean hasPart(int root) {
        return !areRemote() || (root != MPI.ROOT && root != MPI.PROC_NULL);
    }

    void checkRoot(int root) {
        if (hasPart(root)) Movements.checkRoot(root, count);
    }

    /** Collective. */
    Peers duplicate() {
        return areRemote() ? between(all.duplicate(), local.duplicate()) : within(all.duplicate());
    }

    /** The same ranks, whose messages match no others. */
    Peers aside() {
        return new Peers(Bridge.aside(all), local, first, count);
    }

    void close() {
        all.close();
        local.close();
    }
}
