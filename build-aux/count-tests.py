"""Totals the test cases in Meson's testlog.json, where Meson itself counts whole programs."""

import json
import re
import sys
from collections import Counter


def count(program):
    cases = Counter()
    for line in program.get("stdout", "").splitlines():
        if re.match(r"ok \d", line):
            cases["skipped" if "# SKIP" in line else "passed"] += 1
        elif re.match(r"not ok \d", line):
            cases["failed"] += 1
    outcome = {"OK": "passed", "SKIP": "skipped"}.get(program["result"], "failed")
    # A program that crashes, or that lists no cases, counts as one.
    if not cases or (outcome == "failed" and not cases["failed"]):
        cases[outcome] += 1
    return cases


with open(sys.argv[1], encoding="utf-8") as log:
    total = sum((count(json.loads(line)) for line in log), Counter())
print(f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped")
