package org.rondo.codec;

import java.io.Serial;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries an exception to another rank: as itself if it can be serialized, and otherwise as its text and stack. */
public final class Throwables {
    private static final int MOST_CAUSES = 16;

    /** Prints as the exception that it stands for. */
    private static final class StandIn extends Exception {
        @Serial
        private static final long serialVersionUID = 1;

        StandIn(Throwable original, int causes) {
            super(original.toString(), causeOf(original, causes));
            setStackTrace(original.getStackTrace());
        }

        private static @Nullable StandIn causeOf(Throwable original, int causes) {
            Throwable cause = original.getCause();
            return cause == null || causes == 0 ? null : new StandIn(cause, causes - 1);
        }

        @Override
        @SuppressWarnings("OverrideThrowableToString")
        public String toString() {
            return String.valueOf(getMessage());
        }
    }

    /** Names the classes of the exception first, since the serializer must be told of them. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Parcel(List<String> classes, byte @Nullable [] original, byte[] standIn) {}

    private static final Packer<Parcel> PARCELS = new Packer<>(Formats.of(Parcel.class), "exception");
    private static final Serializer<Throwable> STAND_INS = new Serializer<>(Throwable.class, List.of(StandIn.class));

    private Throwables() {}

    public static byte[] encode(Throwable thrown) {
        List<Class<?>> classes = new ArrayList<>();
        for (Throwable link = thrown; link != null && classes.size() < MOST_CAUSES; link = link.getCause())
            classes.add(link.getClass());
        byte[] original;
        try {
            original = new Serializer<>(Throwable.class, classes).encode(thrown);
        } catch (RuntimeException _) {
            original = null;
        }
        List<String> names = classes.stream().map(Class::getName).toList();
        return PARCELS.encode(new Parcel(names, original, STAND_INS.encode(new StandIn(thrown, MOST_CAUSES))));
    }

    /** The loader is that of the code which threw. */
    public static Throwable decode(byte[] bytes, @Nullable ClassLoader loader) {
        Parcel parcel = PARCELS.decode(bytes);
        try {
            List<Class<?>> classes = new ArrayList<>();
            for (String name : parcel.classes)
                classes.add(Class.forName(name, false, loader).asSubclass(Throwable.class));
            if (parcel.original != null) return new Serializer<>(Throwable.class, classes).decode(parcel.original);
        } catch (ClassNotFoundException | RuntimeException _) {
            // The stand-in tells as much.
        }
        return STAND_INS.decode(parcel.standIn);
    }
}
