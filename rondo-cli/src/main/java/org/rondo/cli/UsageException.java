package org.rondo.cli;

import org.jspecify.annotations.Nullable;

/** Options that parse, but cannot work. */
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UsageException(@Nullable String message) {
        super(message);
    }

    UsageException(IllegalArgumentException refusal) {
        super(refusal.getMessage(), refusal);
    }
}
