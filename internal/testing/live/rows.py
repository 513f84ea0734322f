#!/usr/bin/env python3
"""Prints an SQLite database as {table: {rowid: {column: text}}}. Usage: rows.py FILE"""
import json
import pathlib
import sqlite3
import sys

db = sqlite3.connect(pathlib.Path(sys.argv[1]).resolve().as_uri() + "?mode=ro", uri=True, timeout=30)
db.execute("BEGIN")
tables = {}
for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'").fetchall():
    rows = db.execute(f'SELECT rowid, * FROM "{table}"')
    columns = [column[0] for column in rows.description[1:]]
    tables[table] = {row[0]: dict(zip(columns, map(repr, row[1:]))) for row in rows}
json.dump(tables, sys.stdout, indent=1)
