package org.rondo.watch;

/** Where a rank is: its call and the user's line, which may be empty. */
public record Place(String call, String site) {
    public static final String FINISHED = "finished";
    public static final String EXITED = "exited";

    /** Parses {@link #encode}, also if its end was cut off. */
    public static Place decode(String text) {
        int split = text.indexOf('\n');
        return split < 0 ? new Place(text, "") : new Place(text.substring(split + 1), text.substring(0, split));
    }

    public String encode() {
        return site + "\n" + call;
    }

    /** The call without its arguments. */
    String name() {
        int arguments = call.indexOf('(');
        return arguments < 0 ? call : call.substring(0, arguments);
    }

    boolean isOver() {
        return call.equals(FINISHED) || call.equals(EXITED);
    }
}
