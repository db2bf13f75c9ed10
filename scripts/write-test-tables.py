#!/usr/bin/env python3
"""Writes the Parquet and ORC files of the tests with pyarrow, DuckDB and Spark, which come from pip.

Every rows-* file holds the rows of rows.jsonl, which this script spells by itself.
"""

import base64
import datetime
import importlib
import json
import math
import os
import random
import shutil
import tempfile
import uuid
from decimal import Decimal
from pathlib import Path
from typing import Any

# By name, so that the type check needs none of them.
pa, pq, orc, encryption, duckdb, spark_sql = map(
    importlib.import_module,
    ["pyarrow", "pyarrow.parquet", "pyarrow.orc", "pyarrow.parquet.encryption", "duckdb", "pyspark.sql"],
)

OUT = Path(__file__).parent.parent / "cli/src/test/resources/tables"
START = datetime.datetime(2025, 3, 29, 20, tzinfo=datetime.UTC)
ROWS = 240
GROUP = 60
SCHEMA = pa.schema(
    {
        "ts": pa.timestamp("us", "UTC"),
        "seq": pa.int64(),
        "code": pa.int32(),
        "zone": pa.string(),
        "note": pa.string(),
        "cost": pa.decimal128(20, 2),
        "load": pa.float64(),
        "cached": pa.bool_(),
        "due": pa.date32(),
        "req": pa.struct({"page": pa.string(), "peer": pa.struct({"port": pa.int32()})}),
        "tags": pa.list_(pa.string()),
        "hops": pa.list_(pa.struct({"name": pa.string(), "waits": pa.list_(pa.int32())})),
        "labels": pa.map_(pa.string(), pa.string()),
    }
)


def make_rows() -> list[dict[str, Any]]:
    pick = random.Random(1).choice
    hops: list[Any] = [
        None,
        {"name": "a", "waits": [1, None, 3]},
        {"name": None, "waits": []},
        {"name": "b", "waits": None},
    ]
    return [
        {
            "ts": START + datetime.timedelta(minutes=2 * n, microseconds=pick([0, 250_000, 1])),
            "seq": n,
            "code": pick([200, 200, 404, 502, None]) if n >= GROUP else 200,
            "zone": "abcd"[n // GROUP] + pick("xy"),
            "note": pick(["", "-", 'say "é"\n', "\x1b[31mzz\x1b[0m", None, f"note {n}"]),
            "cost": pick([Decimal("0.10"), Decimal("-3.05"), Decimal("123456789012345678.91"), None]),
            "load": math.nan if n % GROUP == 0 else pick([0.5, 0.0001, 12.0, 3e7, None]),
            "cached": pick([True, False, None]),
            "due": pick([datetime.date(1969, 12, 31), datetime.date(2025, 4, 1)]),
            "req": pick([None, {"page": None, "peer": None}, {"page": f"/u/{n % 3}", "peer": {"port": n % 2}}]),
            "tags": pick([None, [], ["a"], [None, "b"]]),
            "hops": pick([None, [], [pick(hops) for _ in range(3)]]),
            "labels": pick([None, {}, {"app": "shop", "tier": None}]),
        }
        for n in range(ROWS)
    ]


def spell(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{spell(name)}:{spell(member)}" for name, member in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(spell, value)) + "]"
    if isinstance(value, datetime.datetime):
        return '"' + value.strftime("%Y-%m-%dT%H:%M:%S.%f").rstrip("0").rstrip(".") + 'Z"'
    if isinstance(value, datetime.date):
        return f'"{value}"'
    if isinstance(value, float):
        return '"NaN"' if math.isnan(value) else f"{value:f}".rstrip("0").rstrip(".")
    if isinstance(value, Decimal):
        return str(value)
    return json.dumps(value, ensure_ascii=False).replace("\\n", "\\u000a")


def with_pyarrow(table: Any) -> None:
    def write(name: str, **options: Any) -> None:
        pq.write_table(table, OUT / f"rows-pyarrow-{name}.parquet", GROUP, store_schema=False, **options)

    write("snappy", write_page_checksum=True)
    write("int96-gzip", compression="gzip", use_deprecated_int96_timestamps=True, write_statistics=False)
    write("full-dictionaries-lz4", compression="lz4", dictionary_pagesize_limit=8, write_batch_size=20)
    encodings = {"ts": "DELTA_BINARY_PACKED", "note": "DELTA_BYTE_ARRAY", "load": "BYTE_STREAM_SPLIT"}
    write("v2-zstd", compression="zstd", data_page_version="2.0", use_dictionary=False, column_encoding=encodings)
    stripes = {"stripe_size": 1, "batch_size": GROUP, "dictionary_key_size_threshold": 0.5}
    orc.write_table(table, OUT / "rows-pyarrow-zstd.orc", compression="zstd", **stripes)
    orc.write_table(table, OUT / "rows-pyarrow-plain.orc")


def with_spark(source: Path, scratch: Path) -> None:
    """Its plain ORC timestamps are what its own clock read, so that is UTC's."""
    os.environ |= {"TZ": "UTC", "SPARK_LOCAL_IP": "127.0.0.1"}
    spark = spark_sql.SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false").getOrCreate()

    def write(rows: Any, name: str) -> None:
        kind = name.rpartition(".")[2]
        rows.coalesce(1).write.mode("overwrite").format(kind).save(str(scratch / "spark"))
        shutil.copy(next((scratch / "spark").glob(f"part-*.{kind}")), OUT / name)

    rows = spark.read.parquet(str(source))
    write(rows, "rows-spark.parquet")
    write(rows, "zoneless-spark.orc")
    spark.conf.set("spark.sql.parquet.writeLegacyFormat", "true")
    write(rows, "rows-spark-legacy.parquet")
    write(spark.sql("select array(1, 2) a, array(named_struct('x', 1)) b, 1.5BD c"), "old-lists.parquet")


def odd_files() -> None:
    def write(name: str, columns: dict[str, Any], **options: Any) -> None:
        pq.write_table(pa.table(columns), OUT / f"{name}.parquet", store_schema=False, **options)

    write(
        "types",
        {
            "ms": pa.array([-1], pa.timestamp("ms", "UTC")),
            "ns": pa.array([1741600800000000007], pa.timestamp("ns")),
            "clock": pa.array([3_723_500], pa.time32("ms")),
            "u32": pa.array([2**32 - 1], pa.uint32()),
            "u64": pa.array([2**64 - 1], pa.uint64()),
            "single": pa.array([0.1], pa.float32()),
            "half": pa.array([-1.5], pa.float32()).cast(pa.float16()),
            "id": pa.array([uuid.UUID(int=0xAB).bytes], pa.uuid()),
            "blob": pa.array([b"a\x00"]),
            "nothing": pa.nulls(1),
        },
    )
    line = '192.0.2.{0} - - [10/Mar/2025:10:00:0{0} +0100] "GET /a/{0} HTTP/1.1" 20{0} 5'
    write("lines", {"origin": ["a", "b", "b"], "message": [line.format(n) for n in range(3)]})
    write("value", {"value": [line.format(n) for n in range(3)]})
    request = {"remote_ip": "::ffff:192.0.2.1", "uri": "/a?b", "headers": {"User-Agent": ["Fern/1.0"]}}
    write("caddy", {"ts": [1741600800.5], "request": [request], "status": [200], "size": [7]})
    write("brotli", {"a": [1]}, compression="brotli")
    write("empty", {"a": pa.array([], pa.int32())})
    orc.write_table(pa.table({"a": pa.array([], pa.int32())}), OUT / "empty.orc")

    class NoService(encryption.KmsClient):  # type: ignore[misc,name-defined]
        def wrap_key(self, key: bytes, name: str) -> bytes:
            return base64.b64encode(key)

    factory = encryption.CryptoFactory(lambda config: NoService())
    for name, plain_footer in ("encrypted", False), ("encrypted-column", True):
        keys = encryption.EncryptionConfiguration("f", column_keys={"c": ["a"]}, plaintext_footer=plain_footer)
        properties = factory.file_encryption_properties(encryption.KmsConnectionConfig(), keys)
        write(name, {"a": [1]}, encryption_properties=properties)


def main() -> None:
    rows = make_rows()
    (OUT / "rows.jsonl").write_text("".join(spell(row) + "\n" for row in rows))
    with_pyarrow(pa.Table.from_pylist(rows, SCHEMA))
    source = OUT / "rows-pyarrow-snappy.parquet"
    for version in "v1", "v2":
        duckdb.sql(f"copy (from '{source}') to '{OUT}/rows-duckdb-{version}.parquet' (parquet_version {version})")
    odd_files()
    with tempfile.TemporaryDirectory() as scratch:
        with_spark(source, Path(scratch))


if __name__ == "__main__":
    main()
