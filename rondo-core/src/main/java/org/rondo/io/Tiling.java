package org.rondo.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.rondo.Span;
import org.rondo.Team;
import org.rondo.bridge.Bridge;
import org.rondo.bridge.Complaint;

/** The boxes of all ranks, which hold each element of an array exactly once. */
final class Tiling {
    private static final int MOST_RANKS_NAMED = 8;

    /** By rank; null for a rank that writes nothing. */
    final List<@Nullable Box> boxes = new ArrayList<>();

    /** Collective. Throws IllegalArgumentException on every rank, with the subject in its message, if they are no tiling. */
    Tiling(Team team, Block own, String subject) {
        long[] shape = own.box.shape;
        Together.checkSame(team, subject, own.data().type() + Box.describe(shape) + (own.isSame ? ", held whole" : ""));
        if (own.isSame) {
            Together.checkSame(
                    team,
                    "the values of " + subject + ", which all are to hold alike",
                    "the checksum " + Checksums.hex(Bridge.checksum(own.data())));
            for (int rank = 0; rank < team.size(); rank++) boxes.add(rank == 0 ? own.box : null);
            return;
        }
        long[] corners = Arrays.copyOf(own.box.start, 2 * shape.length);
        System.arraycopy(own.box.extent, 0, corners, shape.length, shape.length);
        long[] all = team.allGather(Span.of(corners)).data().toLongArray();
        for (int at = 0; boxes.size() < team.size(); at += corners.length) {
            Box box = new Box(
                    shape,
                    Arrays.copyOfRange(all, at, at + shape.length),
                    Arrays.copyOfRange(all, at + shape.length, at + corners.length));
            // An array without axes has no empty box, so rank 0 speaks for all.
            boxes.add(box.count() == 0 || (shape.length == 0 && !boxes.isEmpty()) ? null : box);
        }
        if (shape.length == 0)
            Together.checkSame(
                    team, "the value of " + subject, "the checksum " + Checksums.hex(Bridge.checksum(own.data())));
        Complaint overlap = Complaint.first(team, findOverlap(team.rank()));
        if (overlap != null) throw new IllegalArgumentException("In " + subject + ", " + overlap.text());
        if (!isCovered(Box.whole(shape)))
            throw new IllegalArgumentException("In " + subject + ", " + describeGap(shape));
    }

    private @Nullable String findOverlap(int rank) {
        Box own = boxes.get(rank);
        for (int other = rank + 1; own != null && other < boxes.size(); other++) {
            Box box = boxes.get(other);
            if (box == null || own.intersection(box).count() == 0) continue;
            return "the boxes of rank " + rank + ", " + own + ", and of rank " + other + ", " + box + ", overlap in "
                    + own.intersection(box);
        }
        return null;
    }

    /** No boxes overlap, so counting is enough. */
    private boolean isCovered(Box region) {
        long covered = 0;
        for (Box box : boxes)
            covered += box == null ? 0 : box.intersection(region).count();
        return covered == region.count();
    }

    /** Halves the array down to the first element that nobody has, and names the ranks that have its neighbours. */
    private String describeGap(long[] shape) {
        long[] start = new long[shape.length];
        long[] extent = shape.clone();
        for (int axis = 0; axis < shape.length; axis++) {
            while (extent[axis] > 1) {
                long whole = extent[axis];
                extent[axis] = whole / 2;
                if (!isCovered(new Box(shape, start, extent))) continue;
                start[axis] += whole / 2;
                extent[axis] = whole - whole / 2;
            }
        }
        return "the boxes leave a gap: no rank has the element " + Box.describe(start) + ". " + describeNearest(start);
    }

    private String describeNearest(long[] element) {
        List<Integer> ranks = new ArrayList<>();
        for (int rank = 0; rank < boxes.size(); rank++) ranks.add(rank);
        ranks.sort(
                (one, other) -> Long.compare(distance(boxes.get(one), element), distance(boxes.get(other), element)));
        StringJoiner nearest = new StringJoiner(", ", "Near it, ", "");
        for (int rank : ranks.subList(0, Math.min(MOST_RANKS_NAMED, ranks.size()))) {
            nearest.add("rank " + rank + " has " + (boxes.get(rank) == null ? "nothing" : boxes.get(rank)));
        }
        return nearest.toString();
    }

    private static long distance(@Nullable Box box, long[] element) {
        if (box == null) return Long.MAX_VALUE;
        long distance = 0;
        for (int axis = 0; axis < element.length; axis++) {
            distance += Math.abs(
                    element[axis] - Math.clamp(element[axis], box.start[axis], box.start[axis] + box.extent[axis] - 1));
        }
        return distance;
    }
}
