"""The benchmark's inputs. Each is made by a shell command that writes to $OUT, once."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

GENLOG = Path(__file__).with_name("genlog.py")

# As many bytes as 4m.log. One record in 50 has a stack trace of 30 frames.
JAVA_LOG = r"""BEGIN {
  srand(1); split("INFO INFO INFO INFO DEBUG DEBUG WARN", levels)
  for (n = 0; bytes < 1037000000; n++) {
    s = int(n / 100) % 86400; trace = n % 50 == 49
    text = sprintf("2020-05-01 %02d:%02d:%02d,%03d %-5s [worker-%d] org.example.shop.part%d.Service: ", s / 3600,
      s / 60 % 60, s % 60, n % 1000, trace ? "ERROR" : levels[1 + int(rand() * 7)], rand() * 16, rand() ^ 3 * 200)
    text = text sprintf("Handled order %d of customer %d in %d ms", n, rand() * 1e6, rand() * 900)
    if (trace) text = text "\njava.lang.IllegalStateException: no card"
    for (f = 0; trace && f < 30; f++) text = text "\n\tat org.example.shop.Pay.step" f "(Pay.java:" 40 + f ")"
    print text; bytes += length(text) + 1
  }
}"""
# Two sets of 20 million ids, of which 5 million are in both, out of order.
TWO_SETS = r"""BEGIN {
  print "side,id"
  for (n = 0; n < 20000000; n++) printf "a,u%d\nb,u%d\n", n * 7919 % 20000000, 15000000 + n * 104729 % 20000000
}"""
# Each day has the same 100,000 keys, some of them more than once.
YEAR = r"""BEGIN {
  srand(1); print "time,id"; split("31 28 31 30 31 30 31 31 30 31 30 31", days)
  for (m = 1; m <= 12; m++) for (d = 1; d <= days[m]; d++) {
    day = sprintf("2021-%02d-%02d,/item/", m, d)
    for (n = 0; n < 100000; n++) print day n
    for (n = 0; n < 20000; n++) print day int(rand() ^ 4 * 100000)
  }
}"""

RECIPES = {
    "access.log": "genlog > $OUT",
    "10k.log": "genlog --lines 10000 > $OUT",
    "4m.log": "genlog --lines 4000000 > $OUT",
    "access.jsonl": "genlog --json --lines 6000000 > $OUT",
    "unique.log": "genlog --unique 0.8 > $OUT",
    "unique-tenth.log": "genlog --unique 0.8 --lines 1330000 > $OUT",
    "small-files": "mkdir $OUT; genlog --lines 1276000 | split -a 4 -d -l 1000 - $OUT/; gzip $OUT/*",
    "days-plain": "mkdir $OUT; split -d -n l/30 access.log $OUT/",
    "days-gzip": "mkdir $OUT; split -d -n l/30 --filter 'gzip > $FILE.gz' access.log $OUT/",
    "days-zstd": "mkdir $OUT; split -d -n l/30 --filter 'zstd -q > $FILE.zst' access.log $OUT/",
    "one.gz": "gzip < 4m.log > $OUT",
    "cri.log": "sed 's/^/2020-05-01T07:00:00.123456789Z stdout F /' access.log > $OUT",
    "incident.log": "mawk '/bingbot/ && $7 ~ /\\.png$/ && NR % 3 { $9 = 503 } 1' access.log > $OUT",
    "java.log": f"mawk {shlex.quote(JAVA_LOG)} > $OUT",
    "sets.csv": f"mawk {shlex.quote(TWO_SETS)} > $OUT",
    "year.csv": f"mawk {shlex.quote(YEAR)} > $OUT",
    "first-day.log": "genlog --lines 133000 --days 1 > $OUT",
    "next-day.log": "genlog --lines 133000 --days 1 --seed 2 | sed 's|01/May|31/May|' > $OUT",
}


def make(data: Path, command: str) -> None:
    """Makes the inputs that a command names."""
    for name, recipe in RECIPES.items():
        if name in command and not (data / name).exists():
            make(data, recipe)
            print(f"bench: making {name}", file=sys.stderr)
            script = f'genlog() {{ "$PYTHON" "$GENLOG" "$@"; }}; rm -rf $OUT; {recipe}; mv $OUT {name}'
            env = os.environ | {"PYTHON": sys.executable, "GENLOG": str(GENLOG), "OUT": f"{name}.partial"}
            subprocess.run(["bash", "-e", "-o", "pipefail", "-c", script], cwd=data, env=env, check=True)
