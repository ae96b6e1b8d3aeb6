package org.rondo.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rondo.Op;
import org.rondo.Team;
import org.rondo.bridge.Bridge;
import org.rondo.files.Failures;
import org.rondo.files.JobLock;
import org.rondo.gate.Hold;
import org.rondo.launch.StopRequest;

/**
 * A job's folder of saved states, from which it resumes after any crash, on any number of ranks.
 *
 * <p>Every method but {@link #close} is collective, blocks, and follows its team's rules for threads. After {@code close}
 * they throw {@link IllegalStateException}.
 */
public final class Checkpoints implements AutoCloseable {
    private static final long NONE = -1;

    private final Team team;
    private final CheckpointFolder folder;
    private final @Nullable JobLock lock;
    private final StopRequest stop = StopRequest.listen();

    /** Those that have been passed over, and warned of. */
    private final Set<String> damaged = new HashSet<>();

    private volatile boolean closed;

    private Checkpoints(Team team, CheckpointFolder folder, @Nullable JobLock lock) {
        this.team = team;
        this.folder = folder;
        this.lock = lock;
    }

    /**
     * {@return the checkpoints in a folder, which is made if need be} Until it is closed or the run ends, no other job can
     * use the folder, and signals go to {@link #stopRequested}.
     *
     * @param team the ranks that hold the state
     * @param folder one that all ranks see; it may hold other files, which are left alone
     * @throws CheckpointException on every rank, if another job is using the folder, or some rank cannot use it
     */
    public static Checkpoints in(Team team, Path folder) {
        try (var _ = Bridge.enter(team, "Checkpoints.in")) {
            CheckpointFolder root = new CheckpointFolder(ArrayFiles.checkSame(team, folder));
            Object job = List.of(Bridge.runOf(team), Arrays.toString(Bridge.members(team)));
            @Nullable JobLock[] lock = {null};
            Together.onRoot(team, () -> {
                root.create();
                lock[0] = JobLock.take(folder.resolve(".rondo-lock"), job, "folder");
            });
            Checkpoints checkpoints = new Checkpoints(team, root, lock[0]);
            Bridge.atEndOfRun(team, checkpoints::close);
            checkpoints.checkShared();
            return checkpoints;
        } catch (Together.Failed failure) {
            throw new CheckpointException(folder, "keep checkpoints there", failure);
        }
    }

    /** It is better to learn this now than at the first save, hours later. A full disk must not keep a job from resuming. */
    private void checkShared() throws Together.Failed {
        try {
            String name = Together.ask(team, () -> {
                try {
                    return folder.begin(Set.of());
                } catch (IOException full) {
                    return "";
                }
            });
            TwoPhaseWriter.checkShared(team, folder.path().resolve(name));
        } catch (Together.Failed failure) {
            tidy(folder::deleteUnfinished);
            close();
            throw failure;
        }
        tidy(folder::deleteUnfinished);
    }

    private Hold enter(String call) {
        if (closed) throw new IllegalStateException("The checkpoints in " + folder.path() + " have been closed");
        return Bridge.enter(team, call, (call + folder.path()).hashCode(), folder.path());
    }

    /**
     * Saves a state, all of it or none of it. When it returns, the state is on the disk. It keeps the checkpoint before this
     * one, and deletes those that are older.
     *
     * @param step how far the job has come; at least 0, and at least that of the newest good checkpoint
     * @param state this rank's part of each array, by a name of up to 200 ASCII letters, digits, {@code _}, {@code -} and
     *     {@code .}, which starts with neither of the last two
     * @throws IllegalArgumentException on every rank, if the step or a name is not allowed, the ranks disagree, or boxes
     *     overlap or leave a gap
     * @throws CheckpointException on every rank, if it cannot be written, as on a full disk
     */
    public void save(long step, Map<String, Block> state) {
        SortedMap<String, Block> sorted = new TreeMap<>(state);
        for (Block block : sorted.values()) Bridge.checkAccess(block.data(), "state", false);
        try (var _ = enter("Checkpoints.save")) {
            Together.checkSame(team, "what to save", "step " + step + " with " + sorted.keySet());
            checkNames(sorted.keySet());
            Map<String, Tiling> tilings = new TreeMap<>();
            sorted.forEach((name, block) -> tilings.put(name, new Tiling(team, block, "the array " + name)));
            for (Block block : sorted.values()) NpyTypes.codeOf(block.data().type());
            try {
                checkStep(step);
                write(step, sorted, tilings);
            } catch (Together.Failed failure) {
                tidy(folder::deleteUnfinished);
                throw new CheckpointException(folder.path(), "save step " + step, failure);
            }
            tidy(() -> folder.keepTwo(damaged));
        }
    }

    private static void checkNames(Set<String> names) {
        if (names.size() > Manifest.MOST_ARRAYS)
            throw new IllegalArgumentException("A checkpoint has at most " + Manifest.MOST_ARRAYS + " arrays");
        for (String name : names) {
            if (Manifest.NAME.matcher(name).matches()) continue;
            throw new IllegalArgumentException(
                    "An array cannot be named '" + name
                            + "': use up to 200 ASCII letters, digits, '_', '-' and '.', and start with neither of the last two");
        }
    }

    /** A job that has not resumed would otherwise push out the checkpoints of one that had come further. */
    private void checkStep(long step) throws Together.Failed {
        if (step < 0) throw new IllegalArgumentException("The step is negative: " + step);
        boolean mayBeBehind =
                list().stream().anyMatch(name -> !damaged.contains(name) && CheckpointFolder.stepOf(name) > step);
        long newest = mayBeBehind
                ? newestGood(new ArrayList<>()).map(Checkpoint::step).orElse(NONE)
                : NONE;
        if (step < newest) {
            throw new IllegalArgumentException(folder.path() + " has a checkpoint of step " + newest + ", so step "
                    + step + " is not saved. Resume from latest(), or use an empty folder to start afresh.");
        }
    }

    private void write(long step, SortedMap<String, Block> state, Map<String, Tiling> tilings) throws Together.Failed {
        String unfinished = Together.ask(team, () -> folder.begin(state.keySet()));
        List<Manifest.Entry> arrays = new ArrayList<>();
        try (Team own = team.duplicate()) {
            for (Map.Entry<String, Tiling> tiling : tilings.entrySet()) {
                Block block = requireNonNull(state.get(tiling.getKey()));
                TwoPhaseWriter writer = new TwoPhaseWriter(own, tiling.getValue(), block, 0, NpyTypes.headerOf(block));
                long checksum =
                        writer.writeDurably(Manifest.fileOf(folder.path().resolve(unfinished), tiling.getKey()));
                arrays.add(new Manifest.Entry(tiling.getKey(), writer.end(), checksum));
            }
        }
        Together.onRoot(team, () -> folder.commit(unfinished, new Manifest(step, arrays)));
    }

    /** Files that cannot be deleted only take room. */
    private void tidy(Together.Work deleting) {
        try {
            Together.onRoot(team, deleting);
        } catch (Together.Failed failure) {
            warn("old files in " + folder.path() + " cannot be deleted: " + failure.reason);
        }
    }

    private void warn(String warning) {
        if (team.rank() == 0) System.err.println("Warning: " + warning + ".");
    }

    /**
     * {@return the newest good checkpoint, or nothing if none was ever saved} It reads all of it, to check it. A damaged one
     * is passed over, with a warning on standard error.
     *
     * @throws CheckpointException on every rank, if there are checkpoints but none is good, or if the newest is from a later
     *     version of Rondo
     */
    public Optional<Checkpoint> latest() {
        try (var _ = enter("Checkpoints.latest")) {
            List<String> faults = new ArrayList<>();
            Optional<Checkpoint> good = newestGood(faults);
            if (good.isPresent() || faults.isEmpty()) return good;
            throw new CheckpointException(
                    folder.path(),
                    "no checkpoint there is good. To start afresh, move them away.\n  " + String.join("\n  ", faults));
        } catch (Together.Failed failure) {
            throw new CheckpointException(folder.path(), "read", failure);
        }
    }

    private List<String> list() throws Together.Failed {
        return Together.ask(team, () -> String.join("\n", folder.checkpoints()))
                .lines()
                .toList();
    }

    /** Adds what is wrong with each newer one to the faults. */
    private Optional<Checkpoint> newestGood(List<String> faults) throws Together.Failed {
        List<String> news = new ArrayList<>();
        for (String name : list()) {
            try {
                Checkpoint good = verify(folder.path().resolve(name));
                for (String fault : news)
                    warn("in " + folder.path() + ", " + fault + ". The checkpoint of step " + good.step() + " is used");
                damaged.remove(name);
                return Optional.of(good);
            } catch (Together.Failed failure) {
                faults.add(name + " is damaged: " + failure.reason);
                if (damaged.add(name)) news.add(faults.getLast());
            }
        }
        return Optional.empty();
    }

    private Checkpoint verify(Path checkpoint) throws Together.Failed {
        Path file = checkpoint.resolve(Manifest.FILE);
        try {
            Manifest manifest =
                    parse(checkpoint, Together.ask(team, () -> Manifest.read(checkpoint.resolve(Manifest.FILE))));
            for (Manifest.Entry array : manifest.arrays()) {
                file = array.in(checkpoint);
                if (Checksums.ofFile(team, file, array.bytes()) != array.checksum())
                    throw new Together.Failed("its checksum is wrong", null);
            }
            return new Checkpoint(team, checkpoint, manifest);
        } catch (Together.Failed failure) {
            throw new Together.Failed(file.getFileName() + ": " + failure.reason, failure.asCause());
        }
    }

    private static Manifest parse(Path checkpoint, String text) throws Together.Failed {
        try {
            return Manifest.parse(text);
        } catch (Manifest.TooNew e) {
            throw new CheckpointException(checkpoint, Failures.reason(e));
        } catch (IOException e) {
            throw new Together.Failed(Failures.reason(e), e);
        }
    }

    /**
     * {@return whether SIGTERM or SIGUSR1 has reached any rank} It becomes true at the same call on every rank, and stays so.
     * The program should then save and return. It costs an all-reduce, and so suits every step. SIGTERM still ends a
     * program that has never called this, and does not within a second.
     */
    public boolean stopRequested() {
        try (var _ = enter("Checkpoints.stopRequested")) {
            return team.allReduce(stop.poll() ? 1 : 0, Op.MAX) == 1;
        }
    }

    /**
     * Lets other jobs use the folder, and gives SIGTERM its usual effect. Local and idempotent; the end of the run does
     * it too.
     */
    @Override
    public synchronized void close() {
        if (closed) return;
        closed = true;
        stop.close();
        if (lock != null) lock.release();
    }

    @Override
    public String toString() {
        return "Checkpoints[" + folder.path() + "]";
    }
}
