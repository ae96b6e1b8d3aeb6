package org.rondo.work;

import java.io.IOException;
import java.io.Serial;
import java.io.UncheckedIOException;

/**
 * A pool's journal cannot be read or written, is damaged, or is another pool's. Every rank gets the same message, which
 * can be shown as it is. The team remains usable, and no finished task has been lost from the file.
 */
public final class JournalException extends UncheckedIOException {
    @Serial
    private static final long serialVersionUID = 1;

    JournalException(String message, IOException cause) {
        super(message, cause);
    }
}
