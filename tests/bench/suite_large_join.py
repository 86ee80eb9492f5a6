"""Three files of 10 GB in all (twenty times --size), joined and batched within 256 MiB."""

import json

from measuring import Bench, remove


def run(bench: Bench) -> None:
    mixed, recipe = bench.folder / "mixed-up.csv", bench.folder / "three.json"
    with bench.shape("mixed", 20 * bench.size // 3) as path:
        bench.riffle("shuffle", path, "-o", mixed, "--seed", 1, repeats=1)
        joins = [{"kind": "join", "settings": {"file": {"paths": [str(other)]}, "on": ["instant"]}}
                 for other in (path, mixed)]
        recipe.write_text(json.dumps({"format": "riffle-recipe", "version": 1,
                                      "source": {"paths": [str(path)]}, "steps": joins}))
        bench.alone(f"join 3 files and batch, {20 * bench.size / 1e9:g} GB",
                    bench.riffle("batches", recipe, "--size", 1024, "--label", "count",
                                 "--shuffle", "none", "--memory", "256M", repeats=1, quiet=True))
    remove(mixed)
