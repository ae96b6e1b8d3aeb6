/**
 * Loads C libraries into the JVM, and keeps them from taking its signal handlers. Serves MPI and OpenCL. Depends on
 * nothing else in Rondo.
 */
@NullMarked
package org.rondo.nativelib;

import org.jspecify.annotations.NullMarked;
