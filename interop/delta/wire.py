"""Arrow's types and values, to and from the JSON of wire.ts."""

import decimal
import re

import pyarrow as pa

WORDS = {
    "boolean": pa.bool_(),
    "int8": pa.int8(),
    "int16": pa.int16(),
    "int32": pa.int32(),
    "int64": pa.int64(),
    "float": pa.float32(),
    "double": pa.float64(),
    "string": pa.string(),
    "bytes": pa.binary(),
    "date": pa.date32(),
    "timestamp": pa.timestamp("us", "UTC"),
    "timestamp_ntz": pa.timestamp("us"),
}
MICROS_PER_DAY = 86_400_000_000
DIGITS_OF_A_NUMBER = 15


def arrow_type(wire):
    if isinstance(wire, str):
        return WORDS[wire] if wire in WORDS else pa.decimal128(*map(int, re.findall(r"\d+", wire)))
    if isinstance(wire, list):
        return pa.list_(arrow_type(wire[0]))
    if "map" in wire:
        return pa.map_(*map(arrow_type, wire["map"][0]))
    return pa.struct([(name, arrow_type(field)) for name, field in wire["struct"].items()])


def from_wire(wire, type):
    if isinstance(wire, list):
        return [from_wire(element, type.value_type) for element in wire]
    if not isinstance(wire, dict):
        return wire
    [(tag, value)] = wire.items()
    if tag == "struct":
        return {field.name: from_wire(value.get(field.name), field.type) for field in type}
    if tag == "map":
        return [(from_wire(key, type.key_type), from_wire(item, type.item_type)) for key, item in value]
    if tag == "bytes":
        return bytes.fromhex(value)
    if pa.types.is_decimal(type):
        return decimal.Decimal(value)
    if pa.types.is_floating(type):
        return float(value)
    return int(value) // MICROS_PER_DAY if pa.types.is_date(type) else int(value)


def to_wire(scalar):
    type = scalar.type
    if not scalar.is_valid:
        return None
    if pa.types.is_dictionary(type):
        return to_wire(scalar.value)
    if pa.types.is_struct(type):
        return {"struct": {name: to_wire(field) for name, field in scalar.items()}}
    if pa.types.is_map(type):
        return {"map": [[to_wire(entry[0]), to_wire(entry[1])] for entry in scalar.values]}
    if pa.types.is_nested(type):
        return [to_wire(element) for element in scalar.values]
    if pa.types.is_temporal(type):
        return {"micros": str(scalar.value * (MICROS_PER_DAY if pa.types.is_date(type) else 1))}
    value = scalar.as_py()
    if isinstance(value, (bool, str)):
        return value
    if isinstance(value, bytes):
        return {"bytes": value.hex()}
    if pa.types.is_decimal(type):
        return {"decimal" if type.precision > DIGITS_OF_A_NUMBER else "number": format(value, "f")}
    return {"long" if pa.types.is_int64(type) else "number": repr(value).replace("inf", "Infinity")}


def table_of(schema, rows):
    type = arrow_type(schema)
    return pa.Table.from_pylist([from_wire(row, type) for row in rows], pa.schema(type))


def rows_of(table):
    return [to_wire(row) for batch in table.to_batches() for row in batch.to_struct_array()]
