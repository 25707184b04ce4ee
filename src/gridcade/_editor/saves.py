"""Unsaved drawings, as the store checks them. It is small, as every run loads it."""

import json

from gridcade._store.fields import table_of, text_of
from gridcade._store.tables import Row, Table


class DrawingSaves:
    name = "editor"

    def rescue_rules(self) -> list[Table]:
        return []

    def check_save(self, row: Row) -> None:
        for entry in json.loads(row["state"])["sheets"]:
            sheet = table_of(entry, "sheets")
            text_of(sheet["now"]["rows"])
            if sheet.get("saved"):
                text_of(sheet["saved"]["rows"])

    def rescue_save(self, row: Row) -> Row:
        self.check_save(row)
        return row
