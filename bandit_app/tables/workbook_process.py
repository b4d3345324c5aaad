"""The script that writes a workbook's sheets as CSV.

Calamine allocates a sheet's whole rectangle, so a small file can ask for gigabytes: hence the process.
The script imports nothing of the app, so that it starts at once.
"""

import csv
import io
import pickle
import sys

# Precedes the cells that the workbook stores as numbers. XML cannot hold this character.
STORED = "\x01"


def _text(cell: object) -> object:
    return STORED + repr(cell).removesuffix(".0") if type(cell) in (int, float) else cell


def _convert(data: bytes, wanted: str | None, every: bool) -> tuple[list[str], dict[str, tuple[bytes, int]]]:
    """All sheets' names, and some sheets' CSV with the index of their first column."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    names = [each.name for each in sheets]
    offered = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible] or names
    if wanted is not None:
        offered = [name for name in names if name.casefold().split() == wanted.casefold().split()]
    converted = {}
    for name in offered:
        sheet = workbook.get_sheet_by_name(name)
        with io.TextIOWrapper(output := io.BytesIO(), "utf-8", newline="", write_through=True) as text:
            if sheet.start:
                csv.writer(text, lineterminator="\n").writerows(map(_text, row) for row in sheet.iter_rows())
            converted[name] = output.getvalue(), (sheet.start or (0, 0))[1]
        if not every and min(sheet.height, sheet.width) >= 2:
            return names, {name: converted[name]}
    return names, converted


def main() -> None:
    reply: object
    try:
        reply = _convert(*pickle.load(sys.stdin.buffer))
    except MemoryError:
        reply = None
    except BaseException as error:  # a Rust panic is no Exception
        reply = None if "limit exceeded" in str(error) else type(error).__name__
    pickle.dump(reply, sys.stdout.buffer)


if __name__ == "__main__":
    main()
