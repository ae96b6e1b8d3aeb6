package org.rondo.runtime;

import java.nio.ByteBuffer;
import java.util.List;
import org.rondo.collective.Collective;
import org.rondo.fault.CallSite;
import org.rondo.fault.Mismatches;
import org.rondo.fault.Wait;
import org.rondo.reduce.Element;

/** Checks that the ranks of a collective agree on arguments for which its signature has no room. */
final class ArgumentAgreement {
    private ArgumentAgreement() {}

    /** Fails the run unless all ranks give the same {@code arguments}, which a report calls the {@code subject}. */
    static void check(Communicator team, Collective collective, String subject, String arguments) {
        long[] hashes = team.parts().allGatherLongs(collective, Element.LONG, hash(arguments));
        int other = 1;
        while (other < hashes.length && hashes[other] == hashes[0]) other++;
        if (other == hashes.length) return;
        Wait own = Wait.of(Wait.Kind.COLLECTIVE, collective.label(), collective.label() + "(" + arguments + ")")
                .at(CallSite.here());
        List<byte[]> calls = team.objects().allGather(own.encode());
        Wait first = Wait.decode(ByteBuffer.wrap(calls.getFirst()));
        Wait second = Wait.decode(ByteBuffer.wrap(calls.get(other)));
        throw team.run.fail(Mismatches.ofArguments(
                subject, team.run.rank(), team.group.toJob(0), first, team.group.toJob(other), second));
    }

    /** Wider than String.hashCode, under which short lists of numbers collide. */
    private static long hash(String text) {
        long hash = 0;
        for (int i = 0; i < text.length(); i++) hash = (hash + text.charAt(i)) * 0x9E3779B97F4A7C15L;
        return hash;
    }
}
