"""Runs a command, and prints its peak memory in bytes.

A child begins with its parent's peak, and the tests' own process is a large one.
"""

import os
import resource
import subprocess
import sys

# The allocator's huge pages, and its delay in handing back what is freed, would each add tens of megabytes by chance.
steady = os.environ | {"MIMALLOC_ALLOW_THP": "0", "MIMALLOC_PURGE_DELAY": "0"}
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True, env=steady)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
