"""The benchmark's inputs. Each is made by a shell command that writes to $OUT, once."""

import os
import subprocess
import sys
from pathlib import Path

GENLOG = Path(__file__).with_name("genlog.py")

RECIPES = {
    "access.log": "genlog > $OUT",
    "10k.log": "genlog --lines 10000 > $OUT",
    "4m.log": "genlog --lines 4000000 > $OUT",
    "access.jsonl": "genlog --json --lines 6000000 > $OUT",
    "unique.log": "genlog --unique 0.8 > $OUT",
    "unique-tenth.log": "genlog --unique 0.8 --lines 1330000 > $OUT",
    "small-files": "mkdir $OUT; genlog --lines 1276000 | split -a 4 -d -l 1000 - $OUT/; gzip $OUT/*",
    "first-day.log": "genlog --lines 133000 --days 1 > $OUT",
    "next-day.log": "genlog --lines 133000 --days 1 --seed 2 | sed 's|01/May|31/May|' > $OUT",
}


def make(data: Path, command: str) -> None:
    """Makes the inputs that a command names."""
    for name, recipe in RECIPES.items():
        if name in command and not (data / name).exists():
            print(f"bench: making {name}", file=sys.stderr)
            script = f'genlog() {{ "$PYTHON" "$GENLOG" "$@"; }}; rm -rf $OUT; {recipe}; mv $OUT {name}'
            env = os.environ | {"PYTHON": sys.executable, "GENLOG": str(GENLOG), "OUT": f"{name}.partial"}
            subprocess.run(["bash", "-e", "-o", "pipefail", "-c", script], cwd=data, env=env, check=True)
