package org.rondo.opencl;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The ranges that a kernel may be launched over on a device. The rules are those of OpenCL 1.2, so a launch that
 * passes here does not depend on one driver's leniency.
 */
final class LaunchLimits {
    private static final int CL_KERNEL_WORK_GROUP_SIZE = 0x11B0;
    private static final int CL_KERNEL_COMPILE_WORK_GROUP_SIZE = 0x11B1;
    private static final int CL_KERNEL_LOCAL_MEM_SIZE = 0x11B2;

    /** PoCL numbers groups in 32 bits, and past that would run the wrong ones. */
    private static final long MAX_GROUPS = 0xFFFF_FFFFL;

    final long maxGroupSize;

    /** From {@code reqd_work_group_size}; three zeros without it. */
    final long[] requiredGroupSize;

    /** What the kernel's own {@code local} variables take. */
    final long ownLocalBytes;

    private final Device device;

    /** The kernel must have no arguments yet, or their local memory would count as its own. */
    LaunchLimits(Device device, long kernel) {
        ObjectInfo info = new ObjectInfo(Cl.clGetKernelWorkGroupInfo, kernel, device.id);
        this.device = device;
        maxGroupSize = info.number(CL_KERNEL_WORK_GROUP_SIZE);
        requiredGroupSize = info.sizes(CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
        ownLocalBytes = info.number(CL_KERNEL_LOCAL_MEM_SIZE);
    }

    /** The group size to launch a range with, or null to let the driver choose. */
    long @Nullable [] groupSize(Range range) {
        if (range.groups == null) {
            return range.groupSize != null || requiredGroupSize[0] == 0
                    ? range.groupSize
                    : Arrays.copyOf(requiredGroupSize, range.items.length);
        }
        long[] size = new long[range.items.length];
        Arrays.setAll(size, axis -> Math.max(1, range.items[axis] / range.groups[axis]));
        return size;
    }

    /** Why a range that is not empty cannot be launched, or null if it can. */
    @Nullable
    String refusal(Range range, long @Nullable [] groupSize) {
        long mostIds = device.addressBits < Long.SIZE ? (1L << device.addressBits) - 1 : Long.MAX_VALUE;
        long total = 1;
        long groups = 1;
        for (int axis = 0; axis < range.items.length; axis++) {
            long items = range.items[axis];
            if (items > mostIds - range.offset[axis] || items > Long.MAX_VALUE / total) {
                return "the ids do not fit in the device's size_t (CL_INVALID_GLOBAL_WORK_SIZE)";
            }
            total *= items;
            groups *= groupSize == null ? items : items / groupSize[axis];
            if (range.groups != null && items % range.groups[axis] != 0) {
                return indivisible("number of groups", range.groups[axis], range, axis);
            }
            if (groupSize != null && items % groupSize[axis] != 0) {
                return indivisible("group size", groupSize[axis], range, axis);
            }
        }
        if (groups > MAX_GROUPS) return "give a group size that makes at most " + MAX_GROUPS + " groups";
        return groupSize == null ? null : groupRefusal(groupSize);
    }

    private static String indivisible(String what, long divisor, Range range, int axis) {
        return "the " + what + " " + divisor + " does not divide " + range.items[axis]
                + (range.items.length == 1 ? "" : " in dimension " + axis)
                + "; round the range up, and let the kernel skip the extra ids (CL_INVALID_WORK_GROUP_SIZE)";
    }

    private @Nullable String groupRefusal(long[] groupSize) {
        long total = 1;
        for (long extent : groupSize) total *= extent;
        if (total > maxGroupSize) {
            return "a group of " + total + " is too large; the limit is " + maxGroupSize
                    + " (CL_INVALID_WORK_GROUP_SIZE)";
        }
        for (int axis = 0; axis < Range.MAX_DIMENSIONS; axis++) {
            long extent = axis < groupSize.length ? groupSize[axis] : 1;
            if (extent > device.maxGroupExtents[axis]) {
                return "a group of " + extent + " in dimension " + axis + " is too large; the limit is "
                        + device.maxGroupExtents[axis] + " (CL_INVALID_WORK_ITEM_SIZE)";
            }
            if (requiredGroupSize[0] != 0 && extent != requiredGroupSize[axis]) {
                return "it requires groups of " + Range.shape(requiredGroupSize) + " (CL_INVALID_WORK_GROUP_SIZE)";
            }
        }
        return null;
    }
}
