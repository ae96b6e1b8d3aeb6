package org.rondo.opencl;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A processor that runs kernels, as {@link OpenCl#devices} lists it. Immutable. */
public final class Device {
    private static final int CL_PLATFORM_NAME = 0x0902;
    private static final int CL_DEVICE_TYPE = 0x1000;
    private static final int CL_DEVICE_MAX_COMPUTE_UNITS = 0x1002;
    private static final int CL_DEVICE_MAX_WORK_GROUP_SIZE = 0x1004;
    private static final int CL_DEVICE_MAX_WORK_ITEM_SIZES = 0x1005;
    private static final int CL_DEVICE_MAX_CLOCK_FREQUENCY = 0x100C;
    private static final int CL_DEVICE_ADDRESS_BITS = 0x100D;
    private static final int CL_DEVICE_MAX_MEM_ALLOC_SIZE = 0x1010;
    private static final int CL_DEVICE_MEM_BASE_ADDR_ALIGN = 0x1019;
    private static final int CL_DEVICE_GLOBAL_MEM_SIZE = 0x101F;
    private static final int CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE = 0x1020;
    private static final int CL_DEVICE_LOCAL_MEM_SIZE = 0x1023;
    private static final int CL_DEVICE_NAME = 0x102B;
    private static final int CL_DEVICE_VENDOR = 0x102C;
    private static final int CL_DEVICE_VERSION = 0x102F;
    private static final int CL_DEVICE_DOUBLE_FP_CONFIG = 0x1032;
    private static final int CL_DEVICE_HOST_UNIFIED_MEMORY = 0x1035;
    private static final int CL_DEVICE_SVM_CAPABILITIES = 0x1053;

    private static final long CL_DEVICE_TYPE_CPU = 1 << 1;
    private static final long CL_DEVICE_TYPE_GPU = 1 << 2;
    private static final long CL_DEVICE_SVM_FINE_GRAIN_BUFFER = 1 << 1;

    static final Comparator<Device> BEST_FIRST =
            Comparator.comparingInt(Device::tier).thenComparingLong(device -> -device.computeUnits * device.megahertz);

    final long id;
    final long platformId;
    final long[] maxGroupExtents;
    final long maxConstantBytes;
    final long sliceAlignmentBytes;
    final long addressBits;

    /** Whether the host may touch buffers directly between commands. GPUs run slower on such memory, so CPUs only. */
    final boolean hostOwnsBuffers;

    /** Null if the device has memory of its own, where the driver refuses what does not fit. */
    final @Nullable OpenTally hostBytes;

    private final String name;
    private final String vendor;
    private final String platform;
    private final String version;
    private final long type;
    private final int computeUnits;
    private final long megahertz;
    private final long memoryBytes;
    private final long maxBufferBytes;
    private final long localMemoryBytes;
    private final long maxGroupSize;
    private final boolean supportsDouble;
    private final boolean sharesHostMemory;

    Device(long platformId, long id) {
        ObjectInfo info = new ObjectInfo(Cl.clGetDeviceInfo, id);
        this.id = id;
        this.platformId = platformId;
        name = info.text(CL_DEVICE_NAME);
        vendor = info.text(CL_DEVICE_VENDOR);
        platform = new ObjectInfo(Cl.clGetPlatformInfo, platformId).text(CL_PLATFORM_NAME);
        version = info.text(CL_DEVICE_VERSION);
        type = info.number(CL_DEVICE_TYPE);
        computeUnits = (int) info.number(CL_DEVICE_MAX_COMPUTE_UNITS);
        megahertz = info.number(CL_DEVICE_MAX_CLOCK_FREQUENCY);
        memoryBytes = info.number(CL_DEVICE_GLOBAL_MEM_SIZE);
        maxBufferBytes = info.number(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
        localMemoryBytes = info.number(CL_DEVICE_LOCAL_MEM_SIZE);
        maxConstantBytes = info.number(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
        maxGroupSize = info.number(CL_DEVICE_MAX_WORK_GROUP_SIZE);
        maxGroupExtents = info.sizes(CL_DEVICE_MAX_WORK_ITEM_SIZES);
        sliceAlignmentBytes = Math.max(1, info.number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / Byte.SIZE);
        addressBits = info.number(CL_DEVICE_ADDRESS_BITS);
        supportsDouble = info.numberOrZero(CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
        hostOwnsBuffers = type == CL_DEVICE_TYPE_CPU
                && (info.numberOrZero(CL_DEVICE_SVM_CAPABILITIES) & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) != 0;
        sharesHostMemory = hostOwnsBuffers || info.numberOrZero(CL_DEVICE_HOST_UNIFIED_MEMORY) != 0;
        hostBytes = sharesHostMemory ? OpenTally.ofBytes(memoryBytes) : null;
    }

    /** Lower is better: a card with its own memory, then an integrated one, then the CPU. */
    int tier() {
        return isCpu() ? 2 : sharesHostMemory ? 1 : 0;
    }

    /** {@return the name that the driver gives the device} */
    public String name() {
        return name;
    }

    /** {@return the maker of the device} */
    public String vendor() {
        return vendor;
    }

    /** {@return the name of the driver's platform, such as "Portable Computing Language"} */
    public String platform() {
        return platform;
    }

    /** {@return the version of OpenCL that the device supports, followed by any words of the driver's} */
    public String version() {
        return version;
    }

    /** {@return whether this is the host's own processor} */
    public boolean isCpu() {
        return (type & CL_DEVICE_TYPE_CPU) != 0;
    }

    /** {@return whether this is a graphics processor} */
    public boolean isGpu() {
        return (type & CL_DEVICE_TYPE_GPU) != 0;
    }

    /** {@return the number of cores or multiprocessors} */
    public int computeUnits() {
        return computeUnits;
    }

    /** {@return the size of the device's global memory} */
    public long memoryBytes() {
        return memoryBytes;
    }

    /** {@return the size of the largest buffer} */
    public long maxBufferBytes() {
        return maxBufferBytes;
    }

    /** {@return the local memory that one work-group can use} */
    public long localMemoryBytes() {
        return localMemoryBytes;
    }

    /** {@return the most work-items in a group; {@link Kernel#maxGroupSize} may be lower} */
    public long maxGroupSize() {
        return maxGroupSize;
    }

    /** {@return whether kernels can use {@code double}} */
    public boolean supportsDouble() {
        return supportsDouble;
    }

    /** {@return whether device and host share memory, so that {@link DeviceBuffer#map} need not copy} */
    public boolean sharesHostMemory() {
        return sharesHostMemory;
    }

    @Override
    public String toString() {
        return name + " (" + platform + ")";
    }
}
