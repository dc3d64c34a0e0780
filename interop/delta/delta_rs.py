"""Does with delta-rs what each line of standard input asks, and answers on a line. Ends when its input does."""

import json
import sys

import pyarrow as pa
from deltalake import CommitProperties, DeltaTable, Transaction, write_deltalake

from wire import rows_of, table_of


def read(path, version=None, where=None):
    return rows_of(pa.table(DeltaTable(path, version).scan(predicate=where)))


def write(path, schema, rows, txn=None, **options):
    transactions = txn and [Transaction(txn["appId"], txn["version"])]
    properties = CommitProperties(app_transactions=transactions, max_commit_retries=1000)
    write_deltalake(path, table_of(schema, rows), commit_properties=properties, **options)


def upsert(path, schema, rows):
    merge = DeltaTable(path).merge(table_of(schema, rows), "old.id = new.id", "new", "old")
    merge.when_matched_update_all().when_not_matched_insert_all().execute()


COMMANDS = {
    "read": read,
    "write": write,
    "upsert": upsert,
    "version": lambda path: DeltaTable(path).version(),
    "txn": lambda path, appId: DeltaTable(path).transaction_version(appId),
    "delete": lambda path, where: DeltaTable(path).delete(where),
    "update": lambda path, where, updates: DeltaTable(path).update(updates, predicate=where),
    "optimize": lambda path: DeltaTable(path).optimize.compact(),
    "restore": lambda path, version: DeltaTable(path).restore(version),
    "configure": lambda path, properties: DeltaTable(path).alter.set_table_properties(properties),
    "vacuum": lambda path: DeltaTable(path).vacuum(0, dry_run=False, enforce_retention_duration=False, full=True),
    "checkpoint": lambda path: DeltaTable(path).create_checkpoint(),
    "cleanUp": lambda path: DeltaTable(path).cleanup_metadata(),
}

for line in sys.stdin:
    command, path, options = json.loads(line)
    try:
        reply = {"result": COMMANDS[command](path, **options)}
    except BaseException as error:  # A panic in Rust is no Exception.
        reply = {"error": f"{type(error).__name__}: {error}"}
    print(json.dumps(reply, default=str), flush=True)
