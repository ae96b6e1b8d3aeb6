package org.rondo.runtime;

import org.jspecify.annotations.Nullable;
import org.rondo.fault.LibraryCall;
import org.rondo.gate.Hold;

/** A hold under which all that a rank does is a step of one library call. */
public final class LibraryHold implements Hold {
    private final Run run;
    private final @Nullable LibraryCall outer;

    public LibraryHold(Run run, LibraryCall call) {
        var _ = run.hold();
        this.run = run;
        this.outer = run.progress.library();
        run.progress.setLibrary(outer == null ? call : outer.around(call));
        if (outer == null && run.recorder != null) run.recorder.beginLibraryCall(call.name());
    }

    @Override
    public void close() {
        if (outer == null && run.recorder != null) run.recorder.endLibraryCall();
        run.progress.setLibrary(outer);
        run.release();
    }
}
