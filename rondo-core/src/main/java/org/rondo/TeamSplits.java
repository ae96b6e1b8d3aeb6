package org.rondo;

import java.util.Arrays;
import org.rondo.collective.Collective;
import org.rondo.matching.Group;
import org.rondo.watch.LibraryCall;

/** Makes new teams. Every rank learns each other's colour, key, first free context and flags in one all-gather. */
final class TeamSplits {
    private static final int COLOR = 0;
    private static final int KEY = 1;
    private static final int CONTEXT = 2;
    private static final int FLAGS = 3;
    private static final int FIELDS = 4;

    private TeamSplits() {}

    static Team split(Run run, Group parent, TeamCollectives collectives, Collective collective, int color, int key) {
        try (var _ = collectives.hold()) {

            long[] all = collectives.allGatherLongs(
                    collective, DataType.LONG, color, key, run.freeContext, run.engine.newFlags());
            long context = 0;
            long[] order = new long[parent.size()];
            int size = 0;
            for (int rank = 0; rank < parent.size(); rank++) {
                context = Math.max(context, all[rank * FIELDS + CONTEXT]);
                if (all[rank * FIELDS + COLOR] == color)
                    order[size++] = all[rank * FIELDS + KEY] << Integer.SIZE | rank;
            }
            // Teams of different colours share a context, which is safe because they share no rank.
            take(run, context);
            Arrays.sort(order, 0, size);
            int[] members = new int[size];
            long[] flags = new long[size];
            for (int i = 0; i < size; i++) {
                members[i] = parent.toJob((int) order[i]);
                flags[i] = all[(int) order[i] * FIELDS + FLAGS];
            }
            return team(run, members, (int) context, flags, collective.label());
        }
    }

    /** A team of some of the channel's ranks, which the others need not hear of. */
    static Team among(Run run, Team channel, int[] ranks, int tag) {
        try (var _ = run.hold()) {

            Span own = Span.of(new long[] {run.freeContext, run.engine.newFlags()});
            Request[] sends = new Request[ranks.length];
            for (int i = 0; i < ranks.length; i++) sends[i] = channel.startSend(own, ranks[i], tag);
            long context = 0;
            int[] members = new int[ranks.length];
            long[] flags = new long[ranks.length];
            long[] theirs = new long[2];
            for (int i = 0; i < ranks.length; i++) {
                channel.receive(Span.of(theirs), ranks[i], tag);
                context = Math.max(context, theirs[0]);
                members[i] = channel.group.toJob(ranks[i]);
                flags[i] = theirs[1];
            }
            Request.awaitAll(sends);
            take(run, context);
            return team(run, members, (int) context, flags, "");
        }
    }

    private static Team team(Run run, int[] members, int context, long[] flags, String maker) {
        LibraryCall library = run.progress.library();
        Group group = new Group(
                members, run.backend.rank(), run.backend.size(), context, library == null ? maker : library.name());
        run.mailbox.nearMisses().note(group);
        return new Team(run, group, run.engine.ofTeam(group, flags), null);
    }

    private static void take(Run run, long context) {
        if (context > Integer.MAX_VALUE - Group.CONTEXTS) {
            throw new IllegalStateException("A run can make at most " + Integer.MAX_VALUE / Group.CONTEXTS + " teams");
        }
        run.freeContext = context + Group.CONTEXTS;
    }
}
