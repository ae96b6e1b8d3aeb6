package org.rondo.opencl;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.rondo.DataType;
import org.rondo.Span;
import org.rondo.Team;

/**
 * A context on one OpenCL device, which owns programs and buffers and runs commands in the order they were started.
 *
 * {@snippet :
 * try (var cl = OpenCl.open()) {
 *     DeviceBuffer data = cl.upload(Span.of(values));
 *     cl.build(source).kernel("scale").launch(Range.of(values.length), 2f, data);
 *     data.read(Span.of(values));
 * }
 * }
 *
 * <p>Threads may share a context or have one each. No call is collective unless it says so. Once the context is closed,
 * using it or anything that it made throws {@link IllegalStateException}.
 */
public final class OpenCl implements AutoCloseable {
    final Context context;

    OpenCl(Context context) {
        this.context = context;
    }

    /** {@return this machine's devices, best first; empty if there is no loader or no driver} */
    public static List<Device> devices() {
        return Devices.installed().all();
    }

    /**
     * Opens the best device: a card with its own memory, else an integrated GPU, else the CPU.
     *
     * @return a new context
     * @throws OpenClException if there is no device; the message says what to install
     */
    public static OpenCl open() {
        return open(Devices.installed().best());
    }

    /**
     * Opens a device by name.
     *
     * @param name a device's name, or part of its name or its platform's, in any case; the best match is taken
     * @return a new context
     * @throws OpenClException if no device matches; the message lists those that there are
     */
    public static OpenCl open(String name) {
        return open(Devices.installed().named(name));
    }

    /**
     * Opens one device for each rank. Collective, and blocks. A machine's devices of the best kind are dealt to its
     * ranks in turn, so ranks share a device only when they outnumber them.
     *
     * @param team the ranks that call this
     * @return a new context, which is this rank's own
     * @throws OpenClException if there is no device; the message says what to install
     */
    public static OpenCl open(Team team) {
        try (Team node = team.node()) {
            return open(Devices.installed().forNodeRank(node.rank()));
        }
    }

    /**
     * Opens a given device.
     *
     * @param device one of {@link #devices}
     * @return a new context
     * @throws OpenClException if the driver fails
     */
    public static OpenCl open(Device device) {
        return new OpenCl(new Context(device, device.hostOwnsBuffers));
    }

    /** {@return the device that this context runs on} */
    public Device device() {
        return context.device;
    }

    /**
     * Compiles OpenCL C, and blocks until that is done.
     *
     * @param source the text of the program
     * @param options for the compiler, such as {@code -DSIZE=8}; they are joined with spaces
     * @return the program
     * @throws BuildException if it does not compile, with the compiler's log
     */
    public Program build(String source, String... options) {
        return compile(Source.of(source, options));
    }

    /**
     * Compiles a file of OpenCL C, and blocks until that is done. Headers beside the file are found.
     *
     * @param file the program, in UTF-8
     * @param options for the compiler, such as {@code -DSIZE=8}; they are joined with spaces
     * @return the program
     * @throws BuildException if it does not compile, with the compiler's log
     * @throws UncheckedIOException if the file cannot be read
     */
    public Program build(Path file, String... options) {
        return compile(Source.read(file, options));
    }

    private Program compile(Source source) {
        synchronized (context) {
            context.checkOpen();
            return new Program(context, source);
        }
    }

    /**
     * Makes a buffer of zeros.
     *
     * @param type the type of the elements; for vectors such as {@code int4}, that of their components
     * @param count the number of elements, which may be zero
     * @return the buffer
     * @throws IllegalArgumentException if it would be larger than {@link Device#maxBufferBytes}
     * @throws OpenClException if the device has no room
     */
    public DeviceBuffer allocate(DataType type, long count) {
        return create(type, count, Storage::clear);
    }

    /**
     * Makes a buffer with a copy of a span. Blocks until the span may be changed again.
     *
     * @param source the elements, in any shape
     * @return a buffer of the span's type and count
     * @throws IllegalArgumentException if it would be larger than {@link Device#maxBufferBytes}
     * @throws OpenClException if the device has no room
     */
    public DeviceBuffer upload(Span source) {
        return create(source.type(), source.count(), storage -> storage.initialise(source));
    }

    private DeviceBuffer create(DataType type, long count, Consumer<Storage> initialiser) {
        synchronized (context) {
            context.checkOpen();
            long most = device().maxBufferBytes() / type.byteSize();
            if (count < 0 || count > most) {
                throw new IllegalArgumentException("A buffer on " + device().name() + " holds 0 to " + most + " " + type
                        + " elements, not " + count + " (CL_INVALID_BUFFER_SIZE)");
            }
            Storage storage = context.own(new Storage(context, count * type.byteSize()));
            try {
                initialiser.accept(storage);
            } catch (RuntimeException e) {
                context.release(storage);
                throw e;
            }
            return new DeviceBuffer(storage, type);
        }
    }

    /**
     * Makes every command that this context starts from now on wait for some events. The caller does not wait. A
     * context's own events are in order already, so this matters for those of other contexts.
     *
     * @param events of any open contexts, on any devices
     */
    public void orderAfter(Event... events) {
        context.checkOpen();
        List<Event> foreign = Stream.of(events)
                .filter(event -> !event.context.equals(context))
                .toList();
        foreign.forEach(Event::checkUsable);
        for (Event event : foreign) EventBridge.hold(context, event);
    }

    /**
     * Blocks until every command has finished, and the data of every read is in its span.
     *
     * @throws OpenClException if a command has failed
     */
    public void finish() {
        synchronized (context) {
            context.checkOpen();
            context.queue.finish();
        }
    }

    /** Blocks until every command has finished, and frees all that this context made. Closing twice is harmless. */
    @Override
    public void close() {
        context.close();
    }

    @Override
    public String toString() {
        return "OpenCL on " + device();
    }
}
