# Datasette on a small database of teas and orders.
from_conda_forge datasette datasette=0.65.2
python - <<'P'
import sqlite3
db = sqlite3.connect("shop.db")
db.executescript("""
CREATE TABLE teas (id INTEGER PRIMARY KEY, name TEXT, kind TEXT, price REAL);
CREATE TABLE orders (id INTEGER PRIMARY KEY, tea INTEGER REFERENCES teas (id), placed TEXT, status TEXT, note TEXT);""")
for i, name in enumerate("Assam Sencha Oolong Rooibos Matcha Ceylon".split()):
    db.execute("INSERT INTO teas VALUES (?, ?, ?, ?)", (i + 1, name, ["black", "green", "other"][i % 3], 4.5 + i))
for i in range(24):
    db.execute("INSERT INTO orders VALUES (?, ?, ?, ?, ?)", (i + 1, i % 6 + 1, f"2026-03-{i + 1:02}", ["new", "shipped"][i % 2], "Leave it at the door"))
db.commit()
P
serve /-/versions.json datasette shop.db --host 127.0.0.1 --port "$PORT"
ready
