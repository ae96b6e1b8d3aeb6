package org.rondo.gate;

/** A thread's stay inside a {@link Gate}, for try-with-resources. */
public interface Hold extends AutoCloseable {
    @Override
    void close();
}
