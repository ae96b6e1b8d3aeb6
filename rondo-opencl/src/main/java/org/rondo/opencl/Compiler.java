package org.rondo.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.rondo.nativelib.SignalGuard;

/** Calls the driver's compiler. */
final class Compiler {
    private static final int CL_PROGRAM_BUILD_LOG = 0x1183;

    /** Clang expects the stack of a C program's main thread. On a Java thread's, a long expression overflows it. */
    private static final long STACK_BYTES = 64 << 20;

    private static final Executor ON_LARGE_STACK = task -> Thread.ofPlatform()
            .daemon()
            .name("rondo-opencl-build")
            .stackSize(STACK_BYTES)
            .start(task);

    private Compiler() {}

    /** Returns a {@code cl_program}, which the caller releases. */
    static long build(Context context, Source source) {
        return source.withAllOptions(options -> build(context, source, options));
    }

    private static long build(Context context, Source source, String options) {
        try (Arena arena = Arena.ofConfined()) {
            long sources = arena.allocateFrom(
                            JAVA_LONG, arena.allocateFrom(source.text() + "\n").address())
                    .address();
            long flags = arena.allocateFrom((context.buildOptions + " " + options).strip())
                    .address();
            long program = Cl.clCreateProgramWithSource.create(context.handle, 1, sources, Cl.NULL);
            try {
                int status = compile(program, flags);
                if (status == StatusCodes.SUCCESS) return program;
                String summary = source.name() + " did not build for " + context.device.name()
                        + (source.options().isEmpty() ? "" : " with " + source.options()) + ": "
                        + StatusCodes.name(status);
                throw new BuildException(summary, log(context, program));
            } catch (RuntimeException e) {
                Cl.clReleaseProgram.call(program);
                throw e;
            }
        }
    }

    /** One at a time, so that ranks which build the same source find it in the driver's cache. */
    private static synchronized int compile(long program, long flags) {
        try {
            // LLVM installs signal handlers when it first writes a file.
            return SignalGuard.call(() -> CompletableFuture.supplyAsync(
                            () -> Cl.clBuildProgram.status(program, 0, Cl.NULL, flags, Cl.NULL, Cl.NULL),
                            ON_LARGE_STACK)
                    .join());
        } catch (CompletionException e) {
            throw new OpenClException("Cannot call the compiler", e);
        }
    }

    static String log(Context context, long program) {
        return new ObjectInfo(Cl.clGetProgramBuildInfo, program, context.device.id).text(CL_PROGRAM_BUILD_LOG);
    }

    /** Returns a {@code cl_kernel}, which the caller releases. */
    static long createKernel(long program, String name) {
        try (Arena arena = Arena.ofConfined()) {
            return Cl.clCreateKernel.create(program, arena.allocateFrom(name).address());
        }
    }
}
