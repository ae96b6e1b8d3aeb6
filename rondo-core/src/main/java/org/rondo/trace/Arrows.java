package org.rondo.trace;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.rondo.trace.Event.Side;

/**
 * Pairs sends with receives. The messages from one rank to another arrive in the order in which they were sent,
 * whatever their teams and tags, so both ends know a message by its place in that order. One whose other end was
 * dropped, or never came, has no arrow.
 */
final class Arrows {
    static final int NONE = 0;

    private record Message(int run, int from, int to, int ordinal) {
        static Message of(int rank, Event event, Side side) {
            int peer = event.rank(side);
            return new Message(
                    event.run(), side == Side.TO ? rank : peer, side == Side.TO ? peer : rank, event.ordinal(side));
        }
    }

    private final Map<Message, Integer> ids = new HashMap<>();

    Arrows(List<Track> tracks) {
        Set<Message> halves = new HashSet<>();
        Side[] sides = Side.values();
        for (Track track : tracks) {
            Log log = track.log();
            if (log == null) continue;
            Event event = log.cursor();
            for (long index = log.first(); index < log.count(); index++) {
                event.moveTo(log.slotOf(index));
                for (Side side : sides) {
                    if (event.ordinal(side) == 0) continue;
                    Message message = Message.of(track.rank(), event, side);
                    if (halves.remove(message)) ids.put(message, ids.size() + 1);
                    else halves.add(message);
                }
            }
        }
    }

    /** The arrow at one side of a rank's event, or {@link #NONE}. */
    int id(int rank, Event event, Side side) {
        return event.ordinal(side) == 0 ? NONE : ids.getOrDefault(Message.of(rank, event, side), NONE);
    }
}
