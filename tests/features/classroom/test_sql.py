"""Community Cloud has SQLite 3.34. A test's own is newer, so the statements are checked word by word."""

import ast
import re

from bandit_app.features.classroom import database

# Look a word up in SQLite's release notes before adding it: RETURNING, DROP COLUMN, STRICT, RIGHT JOIN, ->>,
# unixepoch() and the mathematical functions all came later.
KEYWORDS = """
    ADD ALTER AND AS AUTOINCREMENT BEGIN BLOB BY CASCADE COMMIT CREATE DEFAULT DELETE DESC EXISTS FROM IGNORE
    IMMEDIATE IN INDEX INSERT INTEGER INTO IS JOIN KEY LEFT NORMAL NOT NULL ON OR ORDER PRAGMA PRIMARY REAL
    REFERENCES REPLACE SELECT SET TABLE TEXT TRUNCATE UNIQUE UPDATE USING VALUES WAL WHERE
"""
FUNCTIONS = "char coalesce count group_concat total wal_checkpoint"


def statements():
    folder = database.SCHEMAS[0].parent
    for path in folder.rglob("*.sql"):
        yield re.sub("--.*", "", path.read_text(encoding="utf-8"))
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            text = " ".join(str(part.value) for part in parts if isinstance(part, ast.Constant))
            if re.search(r"\b(SELECT|INSERT|UPDATE|DELETE|PRAGMA|CREATE|ALTER|DROP)\b", text):
                yield text


def test_every_statement_keeps_to_what_sqlite_3_34_knows():
    sql = "\n".join(statements())
    assert sql.count("SELECT") > 20
    assert set(re.findall(r"\b[A-Z]{2,}\b", sql)) <= set(KEYWORDS.split())
    assert set(re.findall(r"(\w+)\(", sql)) <= set(FUNCTIONS.split())
    assert "->" not in sql
