import org.rondo.*;
import org.rondo.linalg.*;
import org.rondo.linalg.io.*;

/// Trains a multilayer perceptron by back-propagation, with each layer's units split over the ranks.
///
///     rondo run -n 2 examples/Train.java [--hidden 128,...] [--batch 32] [--epochs 40] [TRAIN.csv TEST.csv]
///
/// A row of a file is one example, and its last column is the class. Without files, the examples are generated.
static final String USAGE =
        "Usage: Train.java [--hidden UNITS,...] [--batch SIZE] [--epochs COUNT] [TRAIN.csv TEST.csv]";

int[] hidden = {128};
int batch = 32;
int epochs = 40;
final List<String> files = new ArrayList<>();
volatile int status;

/// The values of a layer's units for a batch: a row for each unit, then a row of ones for the next layer's biases.
final class Activations {
    final int units;
    final float[] values;
    final FloatMatrix matrix;

    Activations(int units) {
        this.units = units;
        values = new float[Math.multiplyExact(units + 1, batch)];
        Arrays.fill(values, 1);
        matrix = FloatMatrix.wrap(values, units + 1, batch);
    }
}

/// A rank holds the weights and errors of its own units only, but the outputs of all.
final class Layer {
    final Team team;
    final Activations in;
    final Activations out;
    final Partition shares; // of the elements of `out`
    final int first;
    final int count;
    final FloatMatrix weights;
    final float[] errors;
    final FloatMatrix blame; // this rank's contribution to the errors of the layer below

    Layer(Team team, Activations in, int units, int depth) {
        this.team = team;
        this.in = in;
        out = new Activations(units);
        var owners = Partition.even(units, team.size());
        shares = owners.times(batch);
        first = (int) owners.start(team.rank());
        count = (int) owners.count(team.rank());
        weights = FloatMatrix.zeros(count, in.units + 1);
        errors = new float[count * batch];
        blame = FloatMatrix.zeros(in.units, batch);
        float limit = (float) Math.sqrt(6.0 / in.units);
        for (int unit = 0; unit < count; unit++) {
            // A seed for each unit makes the network the same for any number of ranks.
            var random = new SplittableRandom((long) depth << 32 | (first + unit));
            for (int input = 0; input < in.units; input++) weights.set(unit, input, random.nextFloat(-limit, limit));
        }
    }

    /// Each rank computes its units, and an all-gather gives them to everyone. Hidden units apply tanh.
    void forward(boolean isHidden) {
        FloatMatrix own = out.matrix.block(first, 0, count, batch);
        own.setProduct(weights, in.matrix);
        if (isHidden) Vectors.tanh(out.values, first * batch, count * batch);
        team.allGather(own.span(), Span.of(out.values).slice(0, shares.total()), shares);
    }

    /// Each rank blames all the units below, and a reduce-scatter sums each unit's blame at its owner.
    void backward(Layer below) {
        blame.setProduct(weights.block(0, 0, count, in.units).transposed(), FloatMatrix.wrap(errors, count, batch));
        team.reduceScatter(blame.span(), Span.of(below.errors), Op.SUM, below.shares);
        for (int i = 0; i < below.errors.length; i++) {
            float value = in.values[below.first * batch + i];
            below.errors[i] *= 1 - value * value;
        }
    }

    /// A step of gradient descent, smaller where more inputs share it.
    void learn() {
        float rate = Math.min(0.5f, 16f / in.units);
        weights.addProduct(-rate / batch, FloatMatrix.wrap(errors, count, batch), in.matrix.transposed());
    }
}

final class Network {
    final List<Layer> layers = new ArrayList<>();
    final Activations input;
    final int classes;
    final float[] probabilities; // a row for each example of the batch

    Network(Team team, int features, int classes) {
        this.classes = classes;
        input = new Activations(features);
        probabilities = new float[batch * classes];
        for (int depth = 0; depth <= hidden.length; depth++) {
            Activations in = depth == 0 ? input : layers.getLast().out;
            layers.add(new Layer(team, in, depth < hidden.length ? hidden[depth] : classes, depth));
        }
    }

    long connections() {
        return layers.stream().mapToLong(l -> (l.in.units + 1L) * l.out.units).sum();
    }

    void forward(List<Example> examples) {
        for (int i = 0; i < examples.size(); i++) {
            float[] features = examples.get(i).features;
            for (int feature = 0; feature < features.length; feature++) input.matrix.set(feature, i, features[feature]);
        }
        for (int depth = 0; depth < layers.size(); depth++) layers.get(depth).forward(depth < hidden.length);
        FloatMatrix scores = layers.getLast().out.matrix.block(0, 0, classes, batch);
        FloatMatrix.wrap(probabilities, batch, classes).copyFrom(scores.transposed());
        for (int i = 0; i < batch; i++) Vectors.softmax(probabilities, i * classes, classes);
    }

    /// Learns from one batch, and returns its cross-entropy.
    double train(List<Example> examples) {
        forward(examples);
        Layer top = layers.getLast();
        Arrays.fill(top.errors, 0);
        double loss = 0;
        for (int i = 0; i < examples.size(); i++) {
            int label = examples.get(i).label;
            loss -= Math.log(Math.max(probabilities[i * classes + label], Float.MIN_NORMAL));
            for (int unit = top.first; unit < top.first + top.count; unit++) {
                float wanted = unit == label ? 1 : 0;
                top.errors[(unit - top.first) * batch + i] = probabilities[i * classes + unit] - wanted;
            }
        }
        for (int depth = layers.size() - 1; depth >= 0; depth--) {
            if (depth > 0) layers.get(depth).backward(layers.get(depth - 1));
            layers.get(depth).learn();
        }
        return loss;
    }

    /// Counts the examples of one batch that the network gets right.
    double test(List<Example> examples) {
        forward(examples);
        return IntStream.range(0, examples.size())
                .filter(i -> likeliestClass(i) == examples.get(i).label)
                .count();
    }

    int likeliestClass(int example) {
        return Vectors.indexOfMax(probabilities, example * classes, classes) - example * classes;
    }
}

/// Goes through the examples in batches, and returns the mean of the results.
double pass(List<Example> examples, ToDoubleFunction<List<Example>> step) {
    double sum = 0;
    for (int from = 0; from < examples.size(); from += batch) {
        sum += step.applyAsDouble(examples.subList(from, Math.min(from + batch, examples.size())));
    }
    return sum / examples.size();
}

void train(Team team, DoubleMatrix trainTable, DoubleMatrix testTable) {
    int features = trainTable.columns() - 1;
    double[] classes = Arrays.stream(column(trainTable, features)).distinct().sorted().toArray();
    List<Example> training = examples(trainTable, trainTable, classes);
    List<Example> testing = examples(testTable, trainTable, classes);
    var network = new Network(team, features, classes.length);

    var order = new Random(1);
    long[] trainingNs = new long[epochs];
    long[] forwardNs = new long[epochs];
    double accuracy = 0;
    for (int epoch = 0; epoch < epochs; epoch++) {
        Collections.shuffle(training, order);
        long start = System.nanoTime();
        double loss = pass(training, network::train);
        trainingNs[epoch] = System.nanoTime() - start;
        accuracy = pass(testing, network::test);
        forwardNs[epoch] = System.nanoTime() - start - trainingNs[epoch];
        if (team.rank() == 0 && (epoch + 1) % Math.ceilDiv(epochs, 10) == 0) {
            System.out.printf(
                    Locale.ROOT, "epoch %d of %d: loss %.4f, right %.4f%n", epoch + 1, epochs, loss, accuracy);
        }
    }
    if (team.rank() != 0) return;
    double millions = network.connections() / 1e6;
    long forwardRate = Math.round(millions * testing.size() / medianSeconds(forwardNs));
    IO.println("forward " + forwardRate + " million connections per second");
    long trainingRate = Math.round(millions * training.size() / medianSeconds(trainingNs));
    IO.println("training " + trainingRate + " million connections per second");
    System.out.printf(Locale.ROOT, "accuracy %.4f%n", accuracy);
}

double medianSeconds(long[] ns) {
    return Arrays.stream(ns).sorted().toArray()[ns.length / 2] / 1e9;
}

/// The label is an index into the training set's classes, or negative for a class that is not among them.
static final class Example {
    final float[] features;
    final int label;

    Example(float[] features, int label) {
        this.features = features;
        this.label = label;
    }
}

/// Each feature is centred and scaled as it lies in the training set.
List<Example> examples(DoubleMatrix table, DoubleMatrix trainTable, double[] classes) {
    int features = table.columns() - 1;
    List<Example> examples = new ArrayList<>();
    for (double label : column(table, features)) {
        examples.add(new Example(new float[features], Arrays.binarySearch(classes, label)));
    }
    for (int feature = 0; feature < features; feature++) {
        double[] seen = column(trainTable, feature);
        double mean = Vectors.sum(seen) / seen.length;
        double range = Vectors.max(seen) - Vectors.min(seen);
        for (int row = 0; row < table.rows() && range > 0; row++) {
            examples.get(row).features[feature] = (float) (2 * (table.get(row, feature) - mean) / range);
        }
    }
    return examples;
}

double[] column(DoubleMatrix table, int column) {
    return table.block(0, column, table.rows(), 1).toArray();
}

/// Noisy points round a centre for each of 10 classes.
DoubleMatrix generate(int rows, long seed) {
    int features = 64;
    double[] centres = new Random(0).doubles(10L * features, -1, 1).toArray();
    var random = new Random(seed);
    var table = DoubleMatrix.zeros(rows, features + 1);
    for (int row = 0; row < rows; row++) {
        int label = random.nextInt(10);
        for (int i = 0; i < features; i++) table.set(row, i, random.nextGaussian(centres[label * features + i], 1.2));
        table.set(row, features, label);
    }
    return table;
}

DoubleMatrix read(String file) {
    DoubleMatrix table = MatrixFiles.read(Path.of(file));
    if (table.rows() == 0 || table.columns() < 2) throw new Refusal(file + ": expected rows of features, then a class");
    if (!Double.isFinite(Vectors.normMax(table.toArray()))) {
        throw new Refusal(file + ": a value is infinite or not a number");
    }
    if (Arrays.stream(column(table, table.columns() - 1)).anyMatch(label -> label != Math.rint(label))) {
        throw new Refusal(file + ": the last column is the class, so it must hold whole numbers");
    }
    return table;
}

void readAndTrain(Team team) {
    DoubleMatrix trainTable = files.isEmpty() ? generate(4096, 1) : read(files.get(0));
    DoubleMatrix testTable = files.isEmpty() ? generate(1024, 2) : read(files.get(1));
    if (testTable.columns() != trainTable.columns()) {
        throw new Refusal(files.get(1) + ": " + testTable.columns() + " columns, but the training set has "
                + trainTable.columns());
    }
    train(team, trainTable, testTable);
}

boolean parse(String[] args) {
    String number = "[1-9][0-9]{0,4}";
    for (var words = List.of(args).iterator(); words.hasNext(); ) {
        String word = words.next();
        String value = word.startsWith("-") && words.hasNext() ? words.next() : "";
        if (word.equals("--hidden") && value.matches(number + "(," + number + ")*")) {
            hidden = Arrays.stream(value.split(",", -1)).mapToInt(Integer::parseInt).toArray();
        } else if (word.equals("--batch") && value.matches(number)) {
            batch = Integer.parseInt(value);
        } else if (word.equals("--epochs") && value.matches(number)) {
            epochs = Integer.parseInt(value);
        } else if (word.startsWith("-")) {
            return false;
        } else {
            files.add(word);
        }
    }
    return files.isEmpty() || files.size() == 2;
}

void main(String[] args) {
    boolean understood = parse(args);
    Rondo.run(team -> {
        try {
            if (!understood) throw new Refusal(USAGE);
            readAndTrain(team);
        } catch (MatrixFileException | Refusal e) {
            // Every rank reads the same files and meets the same failure, so one of them tells it.
            if (team.rank() == 0) System.err.println(e.getMessage());
            status = understood ? 1 : 2;
        }
    });
    if (status != 0) System.exit(status);
}

@SuppressWarnings("serial")
static final class Refusal extends RuntimeException {
    Refusal(String explanation) {
        super(explanation);
    }
}
