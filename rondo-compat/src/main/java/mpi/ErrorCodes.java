package mpi;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The error classes, codes and texts that a program has added. */
final class ErrorCodes {
    /** The class of each code after {@link MPI#ERR_LASTCODE}. */
    private static final List<Integer> classes = new ArrayList<>();

    private static final Map<Integer, String> texts = new HashMap<>();

    private ErrorCodes() {}

    static synchronized int last() {
        return MPI.ERR_LASTCODE + classes.size();
    }

    static synchronized int add(int errorClass) {
        classes.add(errorClass);
        return last();
    }

    /** A class is a code that is its own class. */
    static synchronized int addClass() {
        return add(last() + 1);
    }

    static synchronized void describe(int code, String text) {
        if (!isAdded(code)) throw new MPIException(MPI.ERR_ARG, code + " is not an error code that the program added");
        texts.put(code, text);
    }

    static synchronized int classOf(int code) {
        return isAdded(code) ? classes.get(code - MPI.ERR_LASTCODE - 1) : code;
    }

    static synchronized String textOf(int code) {
        return texts.getOrDefault(code, "The program raised error " + code);
    }

    private static boolean isAdded(int code) {
        return code > MPI.ERR_LASTCODE && code <= last();
    }
}
