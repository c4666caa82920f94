"""Runs a command, and prints its peak memory in bytes.

A child begins with its parent's peak, and the tests' own process is a large one.
"""

import os
import resource
import subprocess
import sys

# Huge pages, and freed ones that the allocator keeps for a while, would add some 20 MB by chance.
exact = {"MIMALLOC_ALLOW_THP": "0", "MIMALLOC_PURGE_DELAY": "0"}
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True, env=os.environ | exact)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
