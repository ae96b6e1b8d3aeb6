package org.rondo.cli;

import java.util.List;
import java.util.Locale;
import org.rondo.opencl.Device;
import org.rondo.opencl.OpenCl;
import org.rondo.opencl.OpenClException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code rondo devices}. */
@Command(name = "devices", description = "List this machine's OpenCL devices, best first.")
final class DevicesCommand implements Runnable {
    private static final List<String> UNITS = List.of("bytes", "KiB", "MiB", "GiB");

    @Mixin
    HelpOption help = new HelpOption();

    @Override
    public void run() {
        List<Device> devices = OpenCl.devices();
        for (int i = 0; i < devices.size(); i++) print(i, devices.get(i));
        if (!devices.isEmpty()) return;
        try {
            OpenCl.open().close();
        } catch (OpenClException whatToInstall) {
            System.out.println(whatToInstall.getMessage());
        }
    }

    private static void print(int index, Device device) {
        System.out.println(index + ": " + device.name());
        String kind = device.isGpu() ? "GPU" : device.isCpu() ? "CPU" : "accelerator";
        row("kind", kind + " by " + device.vendor() + ", compute units: " + device.computeUnits());
        row("platform", device.platform());
        row("version", device.version());
        row("memory", size(device.memoryBytes()) + (device.sharesHostMemory() ? ", shared with the host" : ""));
        row("largest buffer", size(device.maxBufferBytes()));
        row("largest group", device.maxGroupSize() + " work-items, " + size(device.localMemoryBytes()) + " local");
        row("double", device.supportsDouble() ? "yes" : "no");
    }

    private static void row(String label, String value) {
        System.out.printf("   %-16s%s%n", label, value);
    }

    private static String size(long bytes) {
        int unit = Math.clamp((Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10, 0, UNITS.size() - 1);
        return String.format(Locale.ROOT, "%.1f %s", Math.scalb((double) bytes, -10 * unit), UNITS.get(unit));
    }
}
