"""Runs a command, and prints its peak memory in bytes.

A child begins with its parent's peak, and the tests' own process is a large one.
"""

import resource
import subprocess
import sys

subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
