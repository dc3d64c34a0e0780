import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.*;
import scala.Tuple2;

/** Runs the pipelines of one JSON file on Spark, and writes their results to another. pipelines.ts defines the names. */
public class Pipelines {
  static JavaSparkContext spark;

  public static void main(String[] args) throws Exception {
    spark = new JavaSparkContext(new SparkConf()
        .setMaster("local[2]")
        .setAppName("pipelines")
        .set("spark.ui.enabled", "false")
        .set("spark.driver.host", "127.0.0.1")
        .set("spark.driver.bindAddress", "127.0.0.1")
        .set("spark.log.level", "ERROR"));
    var json = new ObjectMapper();
    var threads = Executors.newFixedThreadPool(4);
    try {
      var running = new ArrayList<Future<List<Object>>>();
      for (var pipeline : json.readTree(new File(args[0]))) running.add(threads.submit(() -> run(pipeline)));
      var results = new ArrayList<List<Object>>();
      for (var result : running) results.add(result.get());
      json.writeValue(new File(args[1]), results);
    } finally {
      threads.shutdownNow();
      spark.stop();
    }
  }

  static List<Object> run(JsonNode pipeline) {
    var data = read(pipeline.get("source"));
    for (var step : pipeline.get("steps")) {
      var other = step.has("other") ? read(step.get("other")) : null;
      data = step(data, step.get("name").asText(), step.get("n").asInt(), other);
    }
    var results = new ArrayList<Object>();
    for (var action : pipeline.get("actions")) results.add(act(data, action.get("name").asText(), action.get("n").asInt()));
    return results;
  }

  static JavaPairRDD<Long, Long> read(JsonNode source) {
    var pairs = new ArrayList<Tuple2<Long, Long>>();
    for (var each : source.get("pairs")) pairs.add(pair(each.get(0).asLong(), each.get(1).asLong()));
    return spark.parallelizePairs(pairs, source.get("partitions").asInt());
  }

  static JavaPairRDD<Long, Long> step(JavaPairRDD<Long, Long> d, String name, int n, JavaPairRDD<Long, Long> other) {
    return switch (name) {
      case "map" -> d.mapToPair(p -> pair((p._1 + p._2) % (4 * n), p._2));
      case "filter" -> d.filter(p -> p._2 % 5 >= n);
      case "flatMap" -> d.flatMapToPair(p -> LongStream.range(0, (p._2 + n) % 3).mapToObj(i -> pair(p._1 + i, p._2)).iterator());
      case "mapValues" -> d.mapValues(v -> (v * n + 1) % 101);
      case "flatMapValues" -> d.flatMapValues(v -> (v % 2 == 0 ? List.of(v, (long) n) : List.<Long>of()).iterator());
      case "keyBy" -> d.values().keyBy(v -> v % (n + 2));
      case "cache" -> d.cache();
      case "zipWithIndex" -> d.keys().zipWithIndex();
      case "mapPartitionsWithIndex" -> JavaPairRDD.fromJavaRDD(
          d.values().mapPartitionsWithIndex((i, values) -> List.of(pair(i, sum(() -> values) % 101)).iterator(), false));
      case "glom" -> d.glom().mapToPair(pairs -> pair(pairs.size(), pairs.isEmpty() ? 0 : pairs.get(0)._2));
      case "coalesce" -> d.coalesce(n);
      case "repartition" -> d.repartition(n);
      case "partitionBy" -> d.partitionBy(new HashPartitioner(n));
      case "distinct" -> d.distinct(n);
      case "reduceByKey" -> d.reduceByKey((a, b) -> (a + b) % 101, n);
      case "foldByKey" -> d.foldByKey(50L, n, Math::max);
      case "aggregateByKey" -> d.aggregateByKey(0L, n, (count, v) -> count + v % 2, Long::sum);
      case "combineByKey" -> d
          .<Set<Long>>combineByKey(v -> Set.of(v), (set, v) -> both(set, Set.of(v)), Pipelines::both, n)
          .mapValues(set -> (long) set.size());
      case "groupByKey" -> d.groupByKey(n).mapValues(values -> sum(values) % 101);
      case "groupBy" -> d
          .groupBy(p -> new Tuple2<>(p._1 % 2, "v" + p._2 % 3), n)
          .mapToPair(group -> pair(group._1._1, size(group._2)));
      case "sortBy" -> JavaPairRDD.fromJavaRDD(d.map(p -> p).sortBy(Pipelines::weight, n % 2 == 0, n));
      case "sortByText" -> JavaPairRDD.fromJavaRDD(d.map(p -> p).sortBy(p -> p._2 + " " + p._1, true, n));
      case "sortByKey" -> d.sortByKey(n % 2 == 0, n).keys().zipWithIndex();
      case "union" -> d.union(other);
      case "cartesian" -> d.cartesian(other).mapToPair(p -> pair(p._1._1, mix(p._1._2, p._2._2)));
      case "intersection" -> d.intersection(other);
      case "subtract" -> d.subtract(other);
      case "subtractByKey" -> d.subtractByKey(other);
      case "cogroup" -> d.cogroup(other, n).mapValues(p -> mix(sum(p._1), size(p._2)));
      case "join" -> d.join(other, n).mapValues(p -> mix(p._1, p._2));
      case "leftOuterJoin" -> d.leftOuterJoin(other, n).mapValues(p -> mix(p._1, p._2.or(-2L)));
      case "rightOuterJoin" -> d.rightOuterJoin(other, n).mapValues(p -> mix(p._1.or(-1L), p._2));
      case "fullOuterJoin" -> d.fullOuterJoin(other, n).mapValues(p -> mix(p._1.or(-1L), p._2.or(-2L)));
      default -> throw new IllegalArgumentException(name);
    };
  }

  static Object act(JavaPairRDD<Long, Long> d, String name, int n) {
    return switch (name) {
      case "collect" -> lists(d.collect().stream());
      case "collectSorted" -> inOrder(d.collect().stream());
      case "take" -> lists(d.take(3 * n).stream());
      case "count" -> d.count();
      case "isEmpty" -> d.isEmpty();
      case "top" -> d.map(Pipelines::weight).top(n);
      case "takeOrdered" -> d.map(Pipelines::weight).takeOrdered(n);
      case "reduce" -> reduce(d.values());
      case "fold" -> d.values().fold((long) n, Long::sum);
      case "aggregate" -> d.aggregate((long) n, (total, p) -> total + p._1 * p._2, Long::sum);
      case "treeAggregate" -> d.treeAggregate(0L, (total, p) -> total + p._1 * p._2, Long::sum);
      case "countByKey" -> inOrder(d.countByKey());
      case "countByValue" -> inOrder(d.values().countByValue());
      case "lookup" -> d.lookup((long) n).stream().sorted().toList();
      default -> throw new IllegalArgumentException(name);
    };
  }

  static Object reduce(JavaRDD<Long> values) {
    try {
      return values.reduce(Long::sum);
    } catch (UnsupportedOperationException empty) {
      return "EMPTY_DATASET";
    }
  }

  static Tuple2<Long, Long> pair(long key, long value) {
    return new Tuple2<>(key, value);
  }

  static long weight(Tuple2<Long, Long> pair) {
    return pair._1 * 1_000_000 + pair._2;
  }

  static long mix(long a, long b) {
    return (a * 7 + b + 9) % 101;
  }

  static long sum(Iterable<Long> values) {
    return StreamSupport.stream(values.spliterator(), false).mapToLong(v -> v).sum();
  }

  static long size(Iterable<?> values) {
    return StreamSupport.stream(values.spliterator(), false).count();
  }

  static Set<Long> both(Set<Long> a, Set<Long> b) {
    return Stream.concat(a.stream(), b.stream()).collect(Collectors.toSet());
  }

  static List<List<Long>> lists(Stream<Tuple2<Long, Long>> pairs) {
    return pairs.map(p -> List.of(p._1, p._2)).toList();
  }

  static List<List<Long>> inOrder(Stream<Tuple2<Long, Long>> pairs) {
    return lists(pairs.sorted(Comparator.comparingLong(Pipelines::weight)));
  }

  static List<List<Long>> inOrder(Map<Long, Long> counts) {
    return inOrder(counts.entrySet().stream().map(entry -> pair(entry.getKey(), entry.getValue())));
  }
}
