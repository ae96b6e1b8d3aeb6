package org.rondo.tests;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;

/** A test that takes too long for every {@code mvn verify}. CI runs it, with the profile {@code extended}. */
@Tag("extended")
@Retention(RetentionPolicy.RUNTIME)
public @interface Extended {}
