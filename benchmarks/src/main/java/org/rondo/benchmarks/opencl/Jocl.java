package org.rondo.benchmarks.opencl;

import java.nio.charset.StandardCharsets;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

/** The peer, at its cheapest: a queue without profiling, and commands without events. */
final class Jocl implements AutoCloseable {
    private final cl_context context;
    private final cl_command_queue queue;
    private final cl_program program;
    private final cl_kernel kernel;

    @SuppressWarnings("deprecation") // The queue of OpenCL 1.2, as Rondo uses.
    Jocl(String deviceName, String source, String kernelName) {
        CL.setExceptionsEnabled(true);
        cl_device_id device = find(deviceName);
        context = CL.clCreateContext(null, 1, new cl_device_id[] {device}, null, null, null);
        queue = CL.clCreateCommandQueue(context, device, 0, null);
        program = CL.clCreateProgramWithSource(context, 1, new String[] {source}, null, null);
        CL.clBuildProgram(program, 0, null, null, null, null);
        kernel = CL.clCreateKernel(program, kernelName, null);
    }

    private static cl_device_id find(String name) {
        int[] count = new int[1];
        cl_platform_id[] platforms = new cl_platform_id[16];
        CL.clGetPlatformIDs(platforms.length, platforms, count);
        for (int p = 0, platformCount = count[0]; p < platformCount; p++) {
            cl_device_id[] devices = new cl_device_id[64];
            CL.clGetDeviceIDs(platforms[p], CL.CL_DEVICE_TYPE_ALL, devices.length, devices, count);
            for (int d = 0; d < count[0]; d++) {
                byte[] text = new byte[1024];
                CL.clGetDeviceInfo(devices[d], CL.CL_DEVICE_NAME, text.length, Pointer.to(text), null);
                if (new String(text, StandardCharsets.UTF_8).trim().equals(name)) return devices[d];
            }
        }
        throw new IllegalStateException("JOCL does not see " + name);
    }

    cl_mem upload(int[] values) {
        long flags = CL.CL_MEM_READ_WRITE | CL.CL_MEM_COPY_HOST_PTR;
        return CL.clCreateBuffer(context, flags, bytes(values), Pointer.to(values), null);
    }

    void write(cl_mem buffer, int[] values) {
        CL.clEnqueueWriteBuffer(queue, buffer, true, 0, bytes(values), Pointer.to(values), 0, null, null);
    }

    void read(cl_mem buffer, int[] values) {
        CL.clEnqueueReadBuffer(queue, buffer, true, 0, bytes(values), Pointer.to(values), 0, null, null);
    }

    void launch(long items, int number, cl_mem buffer) {
        CL.clSetKernelArg(kernel, 0, Sizeof.cl_int, Pointer.to(new int[] {number}));
        CL.clSetKernelArg(kernel, 1, Sizeof.cl_mem, Pointer.to(buffer));
        CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, new long[] {items}, new long[] {items}, 0, null, null);
    }

    void finish() {
        CL.clFinish(queue);
    }

    void free(cl_mem buffer) {
        CL.clReleaseMemObject(buffer);
    }

    private static long bytes(int[] values) {
        return (long) values.length * Integer.BYTES;
    }

    @Override
    public void close() {
        CL.clReleaseKernel(kernel);
        CL.clReleaseProgram(program);
        CL.clReleaseCommandQueue(queue);
        CL.clReleaseContext(context);
    }
}
