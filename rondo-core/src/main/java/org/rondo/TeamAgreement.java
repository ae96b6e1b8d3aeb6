package org.rondo;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.rondo.collective.Collective;
import org.rondo.watch.CallSite;
import org.rondo.watch.Failure;

/** Checks that the ranks of a collective agree on arguments for which its signature has no room. */
final class TeamAgreement {
    private TeamAgreement() {}

    /** Fails the run unless all ranks give the same {@code arguments}, which a report calls the {@code subject}. */
    static void check(Team team, Collective collective, String subject, String arguments) {
        long[] hashes = team.collectives().allGatherLongs(collective, DataType.LONG, hash(arguments));
        int other = 1;
        while (other < hashes.length && hashes[other] == hashes[0]) other++;
        if (other == hashes.length) return;
        String row = "  rank " + team.run.backend.rank() + "  " + collective.label() + "(" + arguments + ")  "
                + CallSite.here() + "\n";
        Parts rows = team.allGather(Span.of(row.getBytes(UTF_8)));
        String report = "Mismatch: the ranks disagree about the " + subject + " of " + collective.label() + ".\n"
                + new String(rows.from(0).toByteArray(), UTF_8)
                + new String(rows.from(other).toByteArray(), UTF_8)
                + "All ranks of the team must give the same " + subject + ".";
        throw team.run.fail(Failure.of(Failure.Kind.MISMATCH, team.run.backend.rank(), report));
    }

    /** Wider than String.hashCode, under which short lists of numbers collide. */
    private static long hash(String text) {
        long hash = 0;
        for (int i = 0; i < text.length(); i++) hash = (hash + text.charAt(i)) * 0x9E3779B97F4A7C15L;
        return hash;
    }
}
