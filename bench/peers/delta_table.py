"""Writes a Delta table of events with delta-rs. Usage: delta_table.py PATH FILES ROWS_IN_FILE"""

import sys

import pyarrow as pa
import pyarrow.compute as pc
from deltalake import DeltaTable, write_deltalake

path, files, rows = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
COUNTRIES = pa.array("BR CA DE ES FR GB IN JP MX US".split())


def events(file):
    def below(limit, seed):
        return pc.floor(pc.multiply(pc.random(rows, initializer=4 * file + seed), limit)).cast(pa.int32())

    ids = pa.array(range(file * rows, (file + 1) * rows), pa.int64())
    return pa.table(
        {
            "id": ids,
            "at": pc.multiply(pc.add(ids, 1_700_000_000), 1_000_000).cast(pa.timestamp("us", "UTC")),
            "user": below(1_000_000, 0),
            "country": COUNTRIES.take(below(len(COUNTRIES), 1)),
            "amount": below(10_000, 2),
            "page": pc.binary_join_element_wise("/items/", below(100_000, 3).cast(pa.string()), ""),
        }
    )


# A file to a commit, as a stream leaves them. By default, delta-rs writes a checkpoint at every hundredth.
write_deltalake(path, events(0))
table = DeltaTable(path)
for file in range(1, files):
    write_deltalake(table, events(file), mode="append")
