package org.rondo.watch;

/**
 * Where a rank is. All but the call may be empty.
 *
 * @param site the user's line
 * @param team the name of the team in which it waits
 * @param remark whole lines about the messages that it has not received
 */
public record Place(String call, String site, String team, String remark) {
    public static final String FINISHED = "finished";
    public static final String EXITED = "exited";
    public static final String RUNNING = "running";

    private static final int FIELDS = 4;

    public Place(String call, String site) {
        this(call, site, "", "");
    }

    /** Parses {@link #encode}, also if its end was cut off. */
    public static Place decode(String text) {
        String[] fields = (text + "\0".repeat(FIELDS)).split("\0", -1);
        return new Place(fields[1], fields[0], fields[2], fields[3]);
    }

    public String encode() {
        return String.join("\0", site, call, team, remark);
    }

    /** The call without its arguments. */
    String name() {
        int arguments = call.indexOf('(');
        return arguments < 0 ? call : call.substring(0, arguments);
    }

    /** Whether it names only the method of Rondo that a stack showed. */
    public boolean isBareMethod() {
        return !isOver() && !call.equals(RUNNING) && name().equals(call);
    }

    boolean isOver() {
        return call.equals(FINISHED) || call.equals(EXITED);
    }
}
