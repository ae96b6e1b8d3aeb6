package org.rondo.opencl;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Compiled OpenCL C, from {@link OpenCl#build(String, String...)}. Safe for several threads. */
public final class Program implements AutoCloseable {
    private static final int CL_PROGRAM_KERNEL_NAMES = 0x1168;

    private final Context context;
    private final Source source;
    private final long handle;
    private final Context.Resource resource;
    private final Map<String, Kernel> kernels = new LinkedHashMap<>();
    private final Map<String, CType> ownTypes = new HashMap<>();
    private boolean closed;

    Program(Context context, Source source) {
        this.context = context;
        this.source = source;
        this.handle = Compiler.build(context, source);
        this.resource = context.own(this::release);
        OpenTally.PROGRAMS.add(1);
    }

    /** {@return the names of the kernels} */
    public List<String> kernelNames() {
        synchronized (context) {
            checkOpen();
            String names = new ObjectInfo(Cl.clGetProgramInfo, handle).text(CL_PROGRAM_KERNEL_NAMES);
            return Stream.of(names.split(";")).filter(name -> !name.isEmpty()).toList();
        }
    }

    /**
     * Finds a kernel. If a parameter's type is a struct or a typedef, the first call blocks while the compiler works
     * out what it is.
     *
     * @param name the kernel's name in the source
     * @return the kernel, which lives as long as this program
     * @throws IllegalArgumentException if there is no such kernel
     * @throws IllegalStateException if the program is closed
     */
    public Kernel kernel(String name) {
        synchronized (context) {
            checkOpen();
            return kernels.computeIfAbsent(name, this::create);
        }
    }

    private Kernel create(String name) {
        if (!kernelNames().contains(name)) {
            throw new IllegalArgumentException(
                    "There is no kernel '" + name + "' among " + kernelNames() + " (CL_INVALID_KERNEL_NAME)");
        }
        long kernel = Compiler.createKernel(handle, name);
        try {
            return new Kernel(this, context, kernel, name, Parameter.allOf(kernel, name, this::resolve));
        } catch (RuntimeException e) {
            Cl.clReleaseKernel.call(kernel);
            throw e;
        }
    }

    private Map<String, CType> resolve(List<String> typeNames) {
        List<String> unseen =
                typeNames.stream().filter(name -> !ownTypes.containsKey(name)).toList();
        ownTypes.putAll(TypeProbe.resolve(context, source, unseen));
        unseen.forEach(name -> ownTypes.putIfAbsent(name, CType.UNKNOWN));
        return ownTypes;
    }

    /** {@return what the compiler said, such as warnings} */
    public String log() {
        synchronized (context) {
            checkOpen();
            return Compiler.log(context, handle);
        }
    }

    void checkOpen() {
        context.checkOpen();
        if (closed) throw new IllegalStateException("The program is closed");
    }

    /** Frees the program and its kernels. Launches that have been started still finish. Closing twice is harmless. */
    @Override
    public void close() {
        context.release(resource);
    }

    private void release() {
        closed = true;
        kernels.values().forEach(kernel -> Cl.clReleaseKernel.call(kernel.handle));
        Cl.clReleaseProgram.call(handle);
        OpenTally.PROGRAMS.remove(1);
    }
}
