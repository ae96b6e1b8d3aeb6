package org.rondo.collective;

import org.jspecify.annotations.Nullable;
import org.rondo.RondoException;
import org.rondo.watch.CallSite;
import org.rondo.watch.Failure;
import org.rondo.watch.Place;
import org.rondo.watch.Watch;

/** Checks a collective call against those of the other ranks, and learns the sizes of their parts. */
final class Agreement {
    private static final String REMEDY =
            "All ranks of a team must make the same collective calls, in the same order, with matching arguments.";

    private final Watch watch;

    /** A rank that has the whole, and its size; for the call under way. */
    private int wholeOwner;

    private long wholeBytes;

    Agreement(Watch watch) {
        this.watch = watch;
    }

    /** Takes each rank's call, this rank's included, in rank order. */
    void compare(Call call, int peer, long signature, long whole, long part) {
        boolean bothHaveWhole = whole != Call.ABSENT && call.wholeBytes != Call.ABSENT;
        if (signature != call.signature || (bothHaveWhole && whole != call.wholeBytes)) {
            String site = CallSite.here();
            Place theirs = watch.exchangePlaces(call.group.toJob(peer), new Place(call.describe(), site));
            throw mismatch(call, site, peer, signature, whole, part, theirs);
        }
        if (part != Call.ABSENT) addPart(call, peer, whole, part);
    }

    private void addPart(Call call, int peer, long whole, long part) {
        if (whole != Call.ABSENT) {
            wholeOwner = peer;
            wholeBytes = whole;
        }
        if (!call.boundsKnown) {
            call.bounds[peer + 1] = call.bounds[peer] + part;
        } else if (call.length(peer) != part) {
            throw sizesDisagree(
                    call,
                    "its partition gives rank " + peer + " " + elements(call, call.length(peer))
                            + ", but that rank has " + elements(call, part));
        }
        if (peer < call.size() - 1) return;
        if (call.total() != wholeBytes) {
            throw sizesDisagree(
                    call,
                    "the parts add up to " + elements(call, call.total()) + ", but the whole on rank " + wholeOwner
                            + " has " + elements(call, wholeBytes));
        }
        if (!call.boundsKnown) call.locatePart();
    }

    private static String elements(Call call, long bytes) {
        return bytes / call.type.bytes() + " " + call.type;
    }

    private RondoException sizesDisagree(Call call, String problem) {
        return fail(
                call,
                "Mismatch: in collective call " + call.number + ", " + problem + ".\n"
                        + row(call, call.rank(), call.describe(), CallSite.here())
                        + "The whole must be the ranks' parts, joined in rank order.");
    }

    RondoException mismatch(
            Call call, String site, int peer, long signature, long whole, long part, @Nullable Place theirs) {
        String own = row(call, call.rank(), call.describe(), site);
        // A signature has no room for the name of a library call.
        String description = theirs != null && Signature.isOfLibrary(signature)
                ? theirs.call()
                : Signature.describe(signature, whole, part, call);
        String other = row(call, peer, description, theirs == null ? "" : theirs.site());
        return fail(
                call,
                "Mismatch: the ranks disagree about the " + Signature.difference(call.signature, signature)
                        + " of collective call " + call.number + ".\n"
                        + (call.rank() < peer ? own + other : other + own) + REMEDY);
    }

    /** The peer that a blocking call waits for has made it in the non-blocking form. */
    RondoException formsDiffer(Call call) {
        return fail(
                call,
                "Mismatch: collective call " + call.number + " blocks on rank " + call.group.toJob(call.rank())
                        + ", but rank " + call.awaitedRank() + " started it without blocking.\n"
                        + row(call, call.rank(), call.describe(), CallSite.here()) + REMEDY);
    }

    private static String row(Call call, int rank, String description, String site) {
        return ("  rank " + call.group.toJob(rank) + "  " + description + "  " + site).stripTrailing() + "\n";
    }

    private RondoException fail(Call call, String report) {
        return watch.fail(Failure.of(Failure.Kind.MISMATCH, call.group.toJob(call.rank()), report));
    }
}
