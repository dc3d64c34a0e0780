"""The filtered scan in delta-rs, in each of its ordinary ways. Usage: delta_scan.py WAY TABLE FILTER"""

import json
import sys
import time

import pyarrow as pa
import pyarrow.dataset as ds
from deltalake import DeltaTable, QueryBuilder

way, path, condition = sys.argv[1:]
column, least = condition.split(">=")


def summed(table):
    return table.group_by("country").aggregate([([], "count_all"), ("amount", "sum")])


def sql():
    query = f"SELECT country, count(*), sum(amount) FROM events WHERE {condition} GROUP BY country"
    return pa.table(QueryBuilder().register("events", DeltaTable(path)).execute(query))


def scan():
    return summed(pa.table(DeltaTable(path).scan(["country", "amount"], condition)))


def dataset():
    return summed(DeltaTable(path).to_pyarrow_dataset().to_table(["country", "amount"], ds.field(column) >= int(least)))


# Brings both engines up, as Heddle's executors are before its clock starts.
QueryBuilder().execute("SELECT 1").read_all()
summed(pa.table({"country": ["DE"], "amount": [1]}))

started = time.perf_counter()
answer = {"sql": sql, "scan": scan, "dataset": dataset}[way]()
result = sorted(zip(*(each.to_pylist() for each in answer.columns)))
print(json.dumps({"seconds": time.perf_counter() - started, "result": result}))
