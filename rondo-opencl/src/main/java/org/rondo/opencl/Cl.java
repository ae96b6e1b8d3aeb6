package org.rondo.opencl;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rondo.nativelib.MissingLibraryException;
import org.rondo.nativelib.NativeLibrary;

/** The functions of the ICD loader, by their C names. All are in OpenCL 1.2, except those for shared memory. */
@SuppressWarnings("ImmutableEnumChecker")
enum Cl {
    clBuildProgram,
    clCreateBuffer,
    clCreateCommandQueue,
    clCreateContext,
    clCreateKernel,
    clCreateProgramWithSource,
    clCreateSubBuffer,
    clCreateUserEvent,
    clEnqueueBarrierWithWaitList,
    clEnqueueCopyBuffer,
    clEnqueueFillBuffer,
    clEnqueueMapBuffer,
    clEnqueueMarkerWithWaitList,
    clEnqueueNDRangeKernel,
    clEnqueueReadBuffer,
    clEnqueueUnmapMemObject,
    clEnqueueWriteBuffer,
    clFlush,
    clGetDeviceIDs,
    clGetDeviceInfo,
    clGetEventInfo,
    clGetEventProfilingInfo,
    clGetKernelArgInfo,
    clGetKernelInfo,
    clGetKernelWorkGroupInfo,
    clGetPlatformIDs,
    clGetPlatformInfo,
    clGetProgramBuildInfo,
    clGetProgramInfo,
    clReleaseCommandQueue,
    clReleaseContext,
    clReleaseEvent,
    clReleaseKernel,
    clReleaseMemObject,
    clReleaseProgram,
    clRetainEvent,
    clSVMAlloc,
    clSVMFree,
    clSetKernelArg,
    clSetUserEventStatus,
    clWaitForEvents;

    static final long NULL = 0;
    static final long NON_BLOCKING = 0;

    private static final List<String> LOADERS =
            switch (System.getProperty("os.name").substring(0, 3)) {
                case "Mac" -> List.of("/System/Library/Frameworks/OpenCL.framework/OpenCL");
                case "Win" -> List.of("OpenCL.dll");
                default -> List.of("libOpenCL.so.1", "libOpenCL.so");
            };

    private @Nullable MemorySegment address;

    /** Finds the functions. It must succeed before any is called. */
    static void load() throws MissingLibraryException {
        // To sort platforms, ocl-icd would start the drivers as it loads them, before their signals can be guarded.
        NativeLibrary loader = NativeLibrary.load(LOADERS, Map.of("OCL_ICD_PLATFORM_SORT", "none"));
        for (Cl function : values())
            function.address = loader.find(function.name()).orElse(null);
    }

    long call(long... arguments) {
        if (address == null) throw new OpenClException("The OpenCL loader has no " + this + ". Install a newer one.");
        return Words.call(address, arguments);
    }

    int status(long... arguments) {
        return (int) call(arguments);
    }

    /** Calls a function that returns a status, and throws unless that is success. */
    void run(long... arguments) {
        check(status(arguments));
    }

    /** Calls a function that returns a handle. Its last parameter, for the status, is added here. */
    long create(long... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment status = arena.allocate(JAVA_INT);
            long[] all = Arrays.copyOf(arguments, arguments.length + 1);
            all[arguments.length] = status.address();
            long handle = call(all);
            check(status.get(JAVA_INT, 0));
            return handle;
        }
    }

    void check(int status) {
        if (status != StatusCodes.SUCCESS) throw new OpenClException(this + " failed with " + StatusCodes.name(status));
    }
}
