package org.rondo.cli.console;

import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;

/** Where output ends up. After an error it reports once and discards the rest, so that no rank blocks on its pipe. */
final class Destination extends OutputStream {
    private final OutputStream target;
    private final Consumer<IOException> onError;
    private volatile boolean broken;

    Destination(OutputStream target, Consumer<IOException> onError) {
        this.target = target;
        this.onError = onError;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) {
        attempt(() -> target.write(bytes, offset, count));
    }

    @Override
    public void flush() {
        attempt(target::flush);
    }

    @Override
    public void close() {
        attempt(target::close);
    }

    private void attempt(Action action) {
        if (broken) return;
        try {
            action.run();
        } catch (IOException e) {
            broken = true;
            onError.accept(e);
        }
    }

    private interface Action {
        void run() throws IOException;
    }
}
