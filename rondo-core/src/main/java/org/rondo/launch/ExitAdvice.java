package org.rondo.launch;

/** What a program should do in place of exiting in the middle of a run, in the words of the API that it uses. */
public final class ExitAdvice {
    public static final String NATIVE =
            "A rank must return from Rondo.run, or close the team that it joined. To end the whole job, call team.abort.";

    private static volatile String advice = NATIVE;

    private ExitAdvice() {}

    public static String get() {
        return advice;
    }

    public static void set(String text) {
        advice = text;
    }
}
