"""The benchmark's jobs in DuckDB. Usage: duckdb_jobs.py JOB INPUT OUTPUT, or duckdb_jobs.py tpch FOLDER QUERY"""

import decimal
import json
import os
import sys
import tempfile
import time

import duckdb

# Whole lines: the delimiter is a character that the inputs never hold.
LINES = """read_csv($input, columns = {'line': 'VARCHAR'}, delim = '\x01', quote = '', escape = '',
                    header = false, auto_detect = false)"""
EVENTS = """read_csv($input, header = true, quote = '"', escape = '"', auto_detect = false,
                     columns = {'user_id': 'VARCHAR', 'country': 'VARCHAR', 'amount': 'BIGINT', 'note': 'VARCHAR'})"""

job, source, output = sys.argv[1:]
db = duckdb.connect(config={"threads": 2, "temp_directory": os.path.join(tempfile.gettempdir(), "duckdb")})
db.execute("SET enable_progress_bar = false")


def query(sql):
    return db.execute(sql, {"input": source}).fetchall()


def word_count():
    words = f"SELECT unnest(string_split(line, ' ')) AS word FROM {LINES}"
    return query(f"SELECT word, count(*) AS n FROM ({words}) GROUP BY word ORDER BY n DESC LIMIT 10")


def csv_sum():
    return query(f"SELECT user_id, sum(amount) AS total FROM {EVENTS} GROUP BY user_id ORDER BY total DESC LIMIT 10")


def group_by_key():
    [(groups, total)] = query(f"SELECT count(DISTINCT user_id), sum(amount) FROM {EVENTS}")
    return {"groups": groups, "total": total}


def json_join():
    events = "read_ndjson($input, columns = {'type': 'VARCHAR', 'user_id': 'VARCHAR', 'amount': 'BIGINT'})"
    users = "read_ndjson($users, columns = {'id': 'VARCHAR', 'city': 'VARCHAR'})"
    return db.execute(
        f"""SELECT city, sum(amount) AS total FROM {events} JOIN {users} ON user_id = id
            WHERE type = 'purchase' GROUP BY city ORDER BY total DESC LIMIT 10""",
        {"input": source, "users": os.path.join(os.path.dirname(source), "users.jsonl")},
    ).fetchall()


def sort():
    os.mkdir(output)
    db.execute(
        f"COPY (SELECT line FROM {LINES} ORDER BY left(line, 10)) TO $part (FORMAT csv, HEADER false, QUOTE '')",
        {"input": source, "part": os.path.join(output, "part-00000")},
    )
    return output


def small_files():
    events = "read_ndjson($input || '/*.jsonl', columns = {'type': 'VARCHAR', 'amount': 'BIGINT'})"
    return query(f"SELECT type, sum(amount) FROM {events} GROUP BY type ORDER BY type")


def daily_logs():
    lines = LINES.replace("$input", "$input || '/*.gz'")
    fields = r"""regexp_extract(line, '"(\w+ [^ ?"]+)[^"]*" (\d{3}) (\d*)', ['request', 'status', 'bytes'])"""
    return query(
        rf"""SELECT regexp_replace(f.request, '/\d+\b', '/:id', 'g') AS route, count(*),
                    count(*) FILTER (f.status::INT >= 500), sum(f.bytes::BIGINT)
             FROM (SELECT {fields} AS f FROM {lines}) GROUP BY route ORDER BY route"""
    )


def parquet_count():
    [(rows,)] = query("SELECT count(*) FROM read_parquet($input)")
    return rows


def parquet_copy():
    os.mkdir(output)
    db.execute(
        "COPY (FROM read_parquet($input)) TO $part (FORMAT parquet)",
        {"input": source, "part": os.path.join(output, "part-00000.parquet")},
    )
    return output


def prepare_tpch(number):
    """Names the tables before the clock starts. A view holds no data, so the query still reads the files."""
    for table in "region nation supplier customer part partsupp orders lineitem".split():
        db.read_parquet(os.path.join(source, f"{table}.parquet")).create_view(table)
    with open(os.path.join(os.path.dirname(__file__), "tpch.sql")) as file:
        sql = file.read().split(";")[number - 1]
    return lambda: db.execute(sql).fetchall()


def printable(value):
    return float(value) if isinstance(value, decimal.Decimal) else value.isoformat()


JOBS = {
    "word-count": word_count,
    "csv-sum": csv_sum,
    "group-by-key": group_by_key,
    "json-join": json_join,
    "sort": sort,
    "small-files": small_files,
    "daily-logs": daily_logs,
    "parquet-count": parquet_count,
    "parquet-copy": parquet_copy,
}

run = prepare_tpch(int(output)) if job == "tpch" else JOBS[job]
started = time.perf_counter()
result = run()
print(json.dumps({"seconds": time.perf_counter() - started, "result": result}, default=printable))
