import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** The sort and the reduction of TimedWork, on records that Spark has cached. Prints the seconds and a checksum. */
public class SparkPeer {
    static final int CORES = 2;
    static final int RECORDS = 10_000_000;
    static final int KEYS = 1_000_000;

    public static void main(String[] args) throws IOException {
        Thread.currentThread().setContextClassLoader(SparkPeer.class.getClassLoader());
        try (SparkSession spark = SparkSession.builder()
                .master("local[" + CORES + "]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .config("spark.sql.shuffle.partitions", CORES)
                .getOrCreate()) {
            Dataset<Tuple2<Long, Long>> entries = spark.range(0, RECORDS, 1, CORES)
                    .map(
                            (MapFunction<Long, Tuple2<Long, Long>>)
                                    index -> new Tuple2<>(new SplittableRandom(index).nextLong(1L << 40), index),
                            Encoders.tuple(Encoders.LONG(), Encoders.LONG()));
            boolean sorts = args[0].equals("sort");
            LongSupplier work = args[1].equals("RDD")
                    ? onRdd(JavaPairRDD.fromJavaRDD(entries.javaRDD()).cache(), sorts)
                    : onDataFrame(entries.toDF("key", "value").cache(), sorts);
            System.gc();
            long start = System.nanoTime();
            long checksum = work.getAsLong();
            System.out.println((System.nanoTime() - start) / 1e9 + " " + checksum);
        }
    }

    static LongSupplier onRdd(JavaPairRDD<Long, Long> entries, boolean sorts) {
        entries.count();
        return () -> (sorts
                        ? entries.sortByKey()
                        : entries.mapToPair(entry -> new Tuple2<>(entry._1() % KEYS, entry._2()))
                                .reduceByKey(Long::sum))
                .map(entry -> entry._1() ^ entry._2())
                .reduce(Long::sum);
    }

    /** The optimiser would drop a sort whose rows are only added up, so they go through a function. */
    static LongSupplier onDataFrame(Dataset<Row> entries, boolean sorts) {
        entries.count();
        return () -> (sorts
                        ? entries.sort("key")
                        : entries.groupBy(col("key").mod(KEYS)).agg(sum("value")))
                .mapPartitions((MapPartitionsFunction<Row, Long>) SparkPeer::checksum, Encoders.LONG())
                .collectAsList()
                .stream()
                .reduce(0L, Long::sum);
    }

    static Iterator<Long> checksum(Iterator<Row> rows) {
        long sum = 0;
        while (rows.hasNext()) {
            Row row = rows.next();
            sum += row.getLong(0) ^ row.getLong(1);
        }
        return List.of(sum).iterator();
    }
}
