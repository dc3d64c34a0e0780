"""The benchmark's jobs in DuckDB. Usage: duckdb_jobs.py JOB INPUT OUTPUT"""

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


JOBS = {"word-count": word_count, "csv-sum": csv_sum, "group-by-key": group_by_key, "json-join": json_join, "sort": sort}

started = time.perf_counter()
result = JOBS[job]()
print(json.dumps({"seconds": time.perf_counter() - started, "result": result}))
