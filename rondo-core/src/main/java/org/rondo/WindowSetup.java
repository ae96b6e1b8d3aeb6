package org.rondo;

import org.rondo.collective.Collective;
import org.rondo.memory.Memory;
import org.rondo.window.Windows;

/** Makes a window: a team of its own, a region on each rank, and one all-gather of where the regions are. */
final class WindowSetup {
    /** The count of a rank that could not allocate its region. */
    private static final long REFUSED = -1;

    private WindowSetup() {}

    static Window open(Team parent, DataType type, long count) {
        try (var _ = parent.collectives().hold()) {
            long bytes = Span.bytesOf(type, count);
            parent.collectives().joinSteps();
            // After this collective, all members have closed the windows that they closed before, so those can be
            // freed.
            Team team = TeamSplits.split(parent.run, parent.group, parent.collectives(), Collective.WINDOW, 0, 0);
            Windows windows = team.run.windows();
            Memory region;
            try {
                region = windows.allocate(team.size(), bytes);
            } catch (IllegalStateException refused) {
                team.collectives().allGatherLongs(Collective.WINDOW_REGIONS, type, REFUSED, Memory.PRIVATE);
                team.close();
                throw refused;
            }
            long[] all = team.collectives()
                    .allGatherLongs(Collective.WINDOW_REGIONS, type, count, windows.addressOf(region));
            long[] counts = new long[team.size()];
            long[] addresses = new long[team.size()];
            for (int rank = 0; rank < counts.length; rank++) {
                counts[rank] = all[2 * rank];
                addresses[rank] = all[2 * rank + 1];
                if (counts[rank] == REFUSED) {
                    windows.discard(region);
                    team.close();
                    throw new IllegalStateException("Rank " + rank + " cannot allocate its region of the window");
                }
            }
            return new Window(team, type, counts, windows.join(team.group, type.element, region, addresses, counts));
        }
    }
}
