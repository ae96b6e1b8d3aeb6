package org.rondo.fault;

import org.jspecify.annotations.Nullable;

/** Writes the reports of ranks that disagree. {@code rank} is the one that has found it out, in the job's numbering. */
public final class Mismatches {
    private static final String REMEDY =
            "All ranks of a team must make the same collective calls, in the same order, with matching arguments.";

    private Mismatches() {}

    /** {@code subject} is what differs, such as the root. */
    public static Failure ofCollective(String subject, int rank, Wait own, int peer, Wait theirs) {
        long number = own.turn().number();
        boolean blocks = own.kind() == Wait.Kind.COLLECTIVE;
        String headline = theirs.turn().meets(own.turn()) && theirs.kind() != own.kind()
                ? forms(number, blocks ? rank : peer, blocks ? peer : rank)
                : "the ranks disagree about the " + subject + " of "
                        + (number == 0 ? own.call() : "collective call " + number) + ".";
        String rows = rank < peer ? row(rank, own) + row(peer, theirs) : row(peer, theirs) + row(rank, own);
        return of(rank, headline + "\n" + rows + REMEDY);
    }

    /** For a peer that did not say what its call is. */
    public static Failure ofCollective(int rank, Wait own, int peer) {
        return ofCollective(
                "arguments", rank, own, peer, Wait.of(own.kind(), "another operation, root, type, count or operator"));
    }

    static String forms(long number, int blocking, int starting) {
        return "collective call " + number + " blocks on rank " + blocking + ", but rank " + starting
                + " started it without blocking.";
    }

    public static Failure ofPartition(int rank, Wait own, int peer, String given, String actual) {
        return ofParts(rank, own, "its partition gives rank " + peer + " " + given + ", but that rank has " + actual);
    }

    public static Failure ofWhole(int rank, Wait own, String parts, int owner, String whole) {
        return ofParts(
                rank, own, "the parts add up to " + parts + ", but the whole on rank " + owner + " has " + whole);
    }

    private static Failure ofParts(int rank, Wait own, String problem) {
        return of(
                rank,
                "in collective call " + own.turn().number() + ", " + problem + ".\n" + row(rank, own)
                        + "The whole must be the ranks' parts, joined in rank order.");
    }

    /** Of one block of an uneven exchange. */
    public static Failure ofBlock(int rank, Wait own, int peer, long sentBytes, long expectedBytes) {
        return of(
                rank,
                "in collective call " + own.turn().number() + ", rank " + peer + " sent " + sentBytes
                        + " bytes where rank " + rank + " expects " + expectedBytes + ".\n" + row(rank, own)
                        + "What each rank receives from another must be what that one sends to it.");
    }

    /** {@code now} is where the peer is, if it has said so. It may have gone on since it sent its message. */
    public static Failure ofLibraryCall(int rank, Wait own, int peer, @Nullable Wait now) {
        return of(
                rank,
                "the ranks of a team disagree about a library call.\n" + row(rank, own) + "  rank " + peer
                        + "  another call or other objects"
                        + (now == null ? "" : "; now " + now.text() + CallSite.at(now.site()))
                        + "\nMake the same collective calls on the same objects, in the same order on all ranks.");
    }

    /** Of arguments for which a collective's signature has no room. */
    public static Failure ofArguments(String subject, int rank, int first, Wait one, int second, Wait other) {
        return of(
                rank,
                "the ranks disagree about the " + subject + " of " + one.call() + ".\n" + row(first, one)
                        + row(second, other) + "All ranks of the team must give the same " + subject + ".");
    }

    /** {@code receive} is the call, what it expects and where it is. */
    public static Failure ofMessage(boolean tooLong, int source, String sent, int tag, int rank, String receive) {
        String remedy = tooLong
                ? "Receive into a larger span, or use receive(from, tag), which takes any size."
                : "Send and receive the same type; Span.as views bytes as another.";
        return of(
                rank,
                "a message " + (tooLong ? "is longer than its receive" : "has another type than its receive")
                        + ".\n  rank " + source + "  sent " + sent + " with tag " + tag + "\n  rank " + rank + "  "
                        + receive + "\n" + remedy);
    }

    public static Failure ofCallNeverMade(int rank) {
        return of(
                rank,
                "another rank made a collective call that rank " + rank + " never made, or made with another root.");
    }

    private static String row(int rank, Wait wait) {
        return Reports.row("  rank " + rank, wait);
    }

    private static Failure of(int rank, String report) {
        return Failure.of(Failure.Kind.MISMATCH, rank, "Mismatch: " + report);
    }
}
