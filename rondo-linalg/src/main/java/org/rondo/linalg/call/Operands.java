package org.rondo.linalg.call;

import java.util.List;
import java.util.StringJoiner;
import org.rondo.Codec;
import org.rondo.Op;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.bridge.Bridge;
import org.rondo.gate.Hold;

/**
 * The objects of one collective call, which belong to its signature. Copying is local, and one rank may make copies that
 * the others do not. So a copy gets its number only in its first collective, where one further all-reduce compares what
 * the ranks know of it.
 */
final class Operands {
    private final Channel[] channels;

    Operands(Channel[] channels) {
        this.channels = channels;
    }

    Hold enter(Team team, String name) {
        int signature = signature(name);
        Hold hold = Bridge.enter(team, name, signature, this);
        if (signature != signature(name)) {
            // Another thread's call has just numbered a copy.
            hold.close();
            return enter(team, name);
        }
        try {
            if (team.size() > 1 && anyIsNew()) introduce(team, name);
        } catch (Throwable thrown) {
            hold.close();
            throw thrown;
        }
        return hold;
    }

    private int signature(String name) {
        int signature = name.hashCode();
        for (Channel channel : channels) {
            signature = (signature * 0x9E3779B1 + channel.family.number) * 0x85EBCA6B + (int) channel.number;
        }
        return signature;
    }

    private boolean anyIsNew() {
        for (Channel channel : channels) {
            if (channel.number == Channel.UNNUMBERED) return true;
        }
        return false;
    }

    private void introduce(Team team, String name) {
        long[] known = new long[2 * channels.length];
        for (int i = 0; i < channels.length; i++) {
            known[2 * i] = channels[i].serial;
            known[2 * i + 1] = channels[i].family.made();
        }
        boolean[] same = agree(team, known);
        for (int i = 0; i < channels.length; i++) {
            Channel channel = channels[i];
            if (channel.number != Channel.UNNUMBERED) continue;
            if (!same[2 * i] && same[2 * i + 1] && areMixedUp(team, channel)) throw mismatch(team, name);
            channel.number = channel.family.nextNumber();
        }
    }

    /**
     * Collective, for ranks that have made equally many copies but name different ones. That is a mistake if they made
     * them on the same lines. Those of one line get the benefit of the doubt, since a loop over a hash set has another
     * order in each JVM.
     */
    private static boolean areMixedUp(Team team, Channel channel) {
        boolean[] same = agree(team, channel.family.history(), channel.family.origin(channel.serial));
        return same[0] && (!same[1] || Bridge.isStrict(team));
    }

    /** Collective. Says of each value whether all ranks have given the same. */
    private static boolean[] agree(Team team, long... values) {
        long[] extremes = new long[2 * values.length];
        for (int i = 0; i < values.length; i++) {
            extremes[2 * i] = values[i];
            extremes[2 * i + 1] = -values[i];
        }
        Span span = Span.of(extremes);
        team.allReduce(span, span, Op.MAX);
        boolean[] same = new boolean[values.length];
        for (int i = 0; i < same.length; i++) same[i] = extremes[2 * i] == -extremes[2 * i + 1];
        return same;
    }

    private RuntimeException mismatch(Team team, String name) {
        List<String> calls = team.allGatherObjects(name + "() on " + this, Codec.string());
        List<String> sites = team.allGatherObjects(Bridge.callSite(), Codec.string());
        int other = 1;
        while (calls.get(other).equals(calls.getFirst())) other++;
        int[] members = Bridge.members(team);
        StringBuilder report = new StringBuilder("Mismatch: the ranks disagree about the objects of a library call.\n");
        for (int rank : new int[] {0, other}) {
            report.append("  rank " + members[rank] + "  " + calls.get(rank) + "  " + sites.get(rank) + "\n");
        }
        return Bridge.mismatch(team, report + "Make the same collective calls on the same objects on all ranks.");
    }

    @Override
    public String toString() {
        StringJoiner names = new StringJoiner(", ");
        for (Channel channel : channels) names.add(channel.toString());
        return names.toString();
    }
}
