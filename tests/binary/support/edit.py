"""Changes a workbook with openpyxl: edit.py WORKBOOK STATEMENTS"""

import sys

import openpyxl

book: openpyxl.Workbook = openpyxl.load_workbook(sys.argv[1])
exec(sys.argv[2])
book.save(sys.argv[1])
