"""Spark as a peer. Usage: parquet_peer.py FOLDER

Writes FOLDER/spark with Spark's defaults, and FOLDER/old. Prints, as JSON, what it reads in FOLDER/ours and FOLDER/seq-*.
"""

import json
import sys

from pyspark.sql import SparkSession

folder = sys.argv[1]
spark = (
    SparkSession.builder.master("local[1]")
    .config("spark.ui.enabled", "false")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.sql.session.timeZone", "UTC")
    .getOrCreate()
)
spark.sql(
    """SELECT * FROM VALUES
       (1, 9007199254740993L, 'Zoë', 12.30BD, -12345678901234567890.123456789BD, TIMESTAMP '1969-12-31 23:59:59.500001',
        DATE '2024-02-29', X'FF00', array(1.5BD, NULL), named_struct('a', 1, 'b', array('x')), map(1, 'one'), 'a/b'),
       (2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
       AS t(id, big, name, price, exact, at, day, bytes, list, struct, map, region)"""
).write.partitionBy("region").parquet(f"{folder}/spark")

# Each of the dates, in the calendar that Spark 2 wrote.
spark.conf.set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY")
spark.conf.set("spark.sql.parquet.int96RebaseModeInWrite", "LEGACY")
for at, zone in enumerate(["UTC", "America/Los_Angeles", "Asia/Kolkata", "Europe/Berlin"]):
    for stored in ["INT96", "TIMESTAMP_MICROS"]:
        spark.conf.set("spark.sql.session.timeZone", zone)
        spark.conf.set("spark.sql.parquet.outputTimestampType", stored)
        spark.sql(
            """SELECT text, DATE(left(text, 10)) day, TIMESTAMP(text) at, TIMESTAMP_NTZ '1000-01-01' clock
               FROM (SELECT date_add(DATE '0001-01-03', 997 * INT(id)) || 'T12:34:56.789Z' text FROM range(714))"""
        ).write.parquet(f"{folder}/old/{at}-{stored}")
spark.conf.set("spark.sql.session.timeZone", "UTC")

pairs = {
    mode: spark.sparkContext.sequenceFile(f"{folder}/seq-{mode}", minSplits=4).collect()
    for mode in ["none", "record", "block"]
}
rows = [json.loads(row) for row in spark.read.parquet(f"{folder}/ours").toJSON().collect()]
json.dump({"rows": rows, "pairs": pairs}, sys.stdout)
spark.stop()
