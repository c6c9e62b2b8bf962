"""Stores are judged again only when JUDGE_VERSION changes, so the judge must not change without it."""

import subprocess
import sys
from hashlib import sha256

from onefold.dedup_core import Settings, cluster
from onefold.dedup_core.clusters.membership import Placement
from onefold.dedup_core.clusters.representative import order_of
from onefold.dedup_core.fingerprint.batch import fingerprint
from onefold.dedup_core.judge.scorer import GATE_FILE, MODEL_FILE
from onefold.dedup_core.judge_version import JUDGE_VERSION
from pairs import DECIDED, LEFT_ALONE, SCORED, verdict_on_first_two

# If only the samples in pairs.py have changed, record the new digests under the same version.
RECORDED = {
    "version": 2,
    "model": "762dfdab63c2",
    "fingerprints": "fda0987b83ac",
    "verdicts": "f2eef94743d8",
    "orders": "0553f22f7fc7",
}


def digest(value):
    return sha256(repr(value).encode()).hexdigest()[:12]


def test_the_judge_is_the_one_that_its_version_names():
    samples = [documents for _, _, documents in DECIDED + LEFT_ALONE + SCORED]
    documents = [document for sample in samples for document in sample]
    fingerprints = fingerprint(documents).to_bytes()
    verdicts = [(one.rule, one.reason.value, round(one.probability, 2)) for one in map(verdict_on_first_two, samples)]
    clusters = [(row.cluster, row.representative) for sample in samples for row in cluster(sample)]
    orders = [
        order_of(stored, Placement("", 0), Settings(), url=document.url, published=document.published)
        for document, stored in zip(documents, fingerprints, strict=True)
    ]
    found = {
        "version": JUDGE_VERSION,
        "model": digest(MODEL_FILE.read_bytes() + GATE_FILE.read_bytes()),
        "fingerprints": digest(fingerprints),
        "verdicts": digest((verdicts, clusters)),
        "orders": digest(orders),
    }
    assert found == RECORDED, f"the judge has changed: raise JUDGE_VERSION, and record {found}"


def test_the_version_is_read_without_numba():
    code = "import sys, onefold.dedup_core.judge_version; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
